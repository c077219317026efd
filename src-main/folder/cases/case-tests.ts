import { InputError, type Hash, type Problem } from '../../lib/index.ts';
import { kindOf, putJson, type Blobs, type CaseSettings, type TestSet } from '../../model/index.ts';
import { findChild, listChildren, nameKey } from '../files/names.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';
import { readTestSet } from './read-tests.ts';

const NO_TESTS: TestSet = { tests: [], files: [] };

async function readSuite(
  folder: string,
  settings: YamlFile<CaseSettings>,
  blobs: Blobs,
  warnings: Problem[],
): Promise<TestSet> {
  const { compare, run, suite } = settings.value;
  const { set, unanswered, malformed, warnings: found } = await readTestSet(folder, blobs, { compare });
  const [problem] = malformed.map((test) => test.problem);
  if (problem !== undefined) throw new InputError(problem.cause, problem.cure, problem);
  const [alone] = unanswered;
  if (alone !== undefined) {
    const cure = `Add ${alone.name}.out, or move the file into data/ if it is no test.`;
    throw new InputError('This input has no expected output.', cure, { file: alone.file });
  }
  if (run === undefined && set.tests.some((test) => kindOf(test).needs?.setting === 'run')) {
    throw settings.refuse(
      ['run'],
      'The case has input/output tests but no "run".',
      'Add the command, such as `run: ./prog`.',
    );
  }
  warnings.push(...found);
  if (suite === undefined && set.tests.length === 0 && set.files.length > 0) {
    const cure = 'Name tests NAME.in and NAME.out or NAME.sh, or give case.yaml a "suite" command.';
    warnings.push({ file: folder, line: null, cause: 'Nothing runs the files in this folder.', cure });
  }
  return set;
}

/** Stores a case's public and private suites. A suite that has no folder is empty. */
export async function readCaseTests(
  caseFolder: string,
  settings: YamlFile<CaseSettings>,
  blobs: Blobs,
): Promise<{ public: Hash; private: Hash; warnings: Problem[] }> {
  const tests = findChild(caseFolder, 'tests');
  const warnings: Problem[] = [];
  for (const child of tests === null ? [] : listChildren(tests.path)) {
    if (/^(public|private|readme(\..*)?)$/.test(nameKey(child.name))) continue;
    // Tests that silently never ran would pass every patch.
    const cure = 'Move it into tests/public or tests/private.';
    throw new InputError('This is in neither suite, so it would never run.', cure, { file: child.path });
  }
  const store = async (name: string): Promise<Hash> => {
    const suite = tests === null ? null : findChild(tests.path, name);
    return putJson(blobs, suite === null ? NO_TESTS : await readSuite(suite.path, settings, blobs, warnings));
  };
  return { public: await store('public'), private: await store('private'), warnings };
}
