import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startPatchcourt, patchcourt } from '../../support/cli.ts';
import { caseFiles, diffOf, rulesFile, teamFiles, under } from '../../support/competitions/competition-files.ts';
import { writeFiles } from '../../support/files/scratch.ts';
import { range, timed } from '../row.ts';
import type { Files, Workload } from './workloads.ts';

const PYTEST = 'python3 -m pytest -q -p no:cacheprovider --junitxml="$PATCHCOURT_REPORT" "$PATCHCOURT_TESTS"';
const REPORT_PEAK = pathToFileURL(join(import.meta.dirname, 'report-peak.mjs')).href;

function diffFor({ source }: Workload, changed: Files) {
  return Object.entries(changed)
    .map(([path, content]) => diffOf(path, source[path], content))
    .join('');
}

/** Half of the tests are public and half private. */
function testFiles({ tests }: Workload): Files {
  return Object.fromEntries(
    tests.flatMap((test, at) => {
      const path = `tests/${at < tests.length / 2 ? 'public' : 'private'}/${test.name}`;
      return 'pytest' in test
        ? [[`${path}.py`, test.pytest]]
        : [
            [`${path}.in`, test.input],
            [`${path}.out`, test.output],
          ];
    }),
  );
}

/** Each patch is a team's, named by its place in the list. */
export function writeCompetition(
  folder: string,
  workload: Workload,
  patches: Files[],
  { id = 'c', track = {}, rules = {} } = {},
) {
  const suite = workload.tests.some((test) => 'pytest' in test) ? PYTEST : undefined;
  writeFiles(folder, {
    ...rulesFile(track, {}, rules),
    ...caseFiles(
      id,
      { track: 'build', ...workload.settings, suite },
      {
        ...under('source', workload.source),
        ...testFiles(workload),
        'reference.diff': diffFor(workload, workload.repair(-1)),
      },
    ),
    ...teamFiles(id, Object.fromEntries(patches.map((changed, at) => [at, diffFor(workload, changed)]))),
  });
}

export function repairsOf(workload: Workload, count: number) {
  return range(count).map((number) => workload.repair(number));
}

/** Times a command whole, from starting Node. */
export async function measureCommand(args: string[]) {
  const { result, seconds } = await timed(
    () => startPatchcourt([...args, '--json'], { NODE_OPTIONS: `--import=${REPORT_PEAK}` }).ended,
  );
  if (result.status !== 0) throw new Error(`patchcourt ${args[0]} exited with ${result.status}: ${result.stderr}`);
  const peakBytes = Number(/^peak-kib (\d+)$/m.exec(result.stderr)?.[1]) * 1024;
  return { seconds, peakBytes, answer: result.json() };
}

/** Times `patchcourt run` whole: starting Node, reading the folder, calibrating, auditing and removing the containers. */
export async function judgeFolder(folder: string, jobs: number) {
  const { answer, ...measured } = await measureCommand(['run', folder, '--runner', 'docker', '--jobs', String(jobs)]);
  return { ...measured, builds: answer.builds as number };
}

/** Whether each patch passed, in the order in which they were written. */
export async function verdictsIn(folder: string) {
  const results: { team: string; outcome: string }[] = (await patchcourt('results', folder, '--json')).json();
  return results.toSorted((a, b) => Number(a.team) - Number(b.team)).map(({ outcome }) => outcome === 'success');
}
