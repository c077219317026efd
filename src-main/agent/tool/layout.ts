import { posix } from 'node:path';
import { fileOf, type Blobs, type CaseSettings, type Tree } from '../../model/index.ts';
import { shellScript, underFolder } from '../../sandbox/index.ts';
import { fixturesOf } from '../../trial/index.ts';
import { testFilesOf } from '../input/agent-input.ts';
import { PLACES } from '../input/workspace.ts';
import buildSubject from './build-subject.sh?raw';
import { missingProgramHint } from './missing-program.ts';
import runTest from './run-test.sh?raw';
import { withArguments } from './with-arguments.ts';
import { SCRIPT_NAMES, type ToolTask } from './tool-task.ts';

interface ToolInput extends ToolTask {
  settings: CaseSettings;
}

/** The files of /setup and /experiment, by their paths from the root. `pathOf` spells a path for scripts. */
export function layOutTask(blobs: Blobs, task: ToolInput, source: Tree, pathOf: (path: string) => string): Tree {
  const { settings, metaData, setup, experiment } = task;
  const { plan } = task.tests;
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  const script = (name: string, text: string): Tree => [fileOf(blobs, name, `#!/bin/sh\n${text}`, true)];
  const places = [PLACES.testRuns, `${PLACES.tools}/test-requests`, `${experiment}/src`].map(pathOf);
  const run = withArguments(shellScript(runTest), places);

  const taken = new Set(source.map(({ path }) => path));
  const { suiteFolder } = fixturesOf(settings, plan);
  const suiteFiles = (plan.withSuite ? plan.set.files : []).filter(
    ({ path }) => !taken.has(posix.join(suiteFolder, path)),
  );
  const build = [
    pathOf(`${experiment}/src`),
    settings.build ?? 'true',
    missingProgramHint(settings),
    suiteFolder,
    pathOf(`${setup}/tests`),
  ];
  const tests = plan.set.tests.filter(({ name }) => !plan.setAside.includes(name));
  return [
    fileOf(blobs, `${PLACES.setup.slice(1)}/${task.benchmark}/meta-data.json`, json([metaData])),
    ...underFolder(setup.slice(1), [
      fileOf(blobs, 'meta-data.json', json(metaData)),
      ...script(SCRIPT_NAMES.config_script, 'exit 0\n'),
      ...script(
        SCRIPT_NAMES.build_script,
        withArguments(shellScript(buildSubject), [...build, ...suiteFiles.map(({ path }) => path)]),
      ),
      // The Java benchmarks call theirs test_subject.
      ...[SCRIPT_NAMES.test_script, SCRIPT_NAMES.pub_test_script, 'test_subject'].flatMap((name) => script(name, run)),
      ...underFolder('tests', testFilesOf(blobs, { tests, files: plan.set.files })),
      ...task.correctFiles,
      ...underFolder(
        'checker',
        task.checkerFiles.map((entry) => ({ ...entry, executable: true })),
      ),
    ]),
    ...underFolder(experiment.slice(1), [
      { kind: 'folder', path: 'src' },
      ...underFolder('src', [
        ...source,
        ...suiteFiles.map((file) => ({ ...file, path: posix.join(suiteFolder, file.path) })),
      ]),
    ]),
  ];
}
