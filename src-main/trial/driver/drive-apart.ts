import type { Failure } from '../../model/index.ts';
import { BuiltFiles } from '../isolation/built-files.ts';
import { recordTry } from '../retry/run-tries.ts';
import type { Workbench } from '../workbench.ts';
import { driveWatched } from './drive-watched.ts';
import { drivingOf } from './driving.ts';
import { runWithoutOutput, withFirstTry, type Fixtures, type Step, type StepRun } from './step.ts';

interface History {
  files: BuiltFiles;
  /** Set once an input/output step has changed a file. From then on each runs alone. */
  runsAlone: boolean;
  /** The fixtures of the suite whose scripts ran last, unless another kind of step has run since. */
  scriptsOf: Fixtures | null;
}

type Drive = (steps: readonly [Step, ...Step[]]) => Promise<StepRun[]>;

const CHANGED_FILES = {
  reason: 'changed-files' as const,
  message: 'A file changed while tests ran together, so they run again one at a time.',
};

const histories = new WeakMap<Workbench, History>();

function historyOf(bench: Workbench, rebuild: () => Promise<Failure | null>): History {
  const history = histories.get(bench) ?? { files: new BuiltFiles(bench, rebuild), runsAlone: false, scriptsOf: null };
  histories.set(bench, history);
  return history;
}

/**
 * Some step of a batch changed a file. This runs the steps alone until it finds that step. The batch's later runs did
 * not start clean, so they are dropped, whether they passed or not.
 */
async function retrace(
  files: BuiltFiles,
  drive: Drive,
  steps: readonly Step[],
  together: readonly StepRun[],
): Promise<StepRun[]> {
  const runs: StepRun[] = [];
  for (const step of steps) {
    const first = together.find((run) => run.step === step);
    // No earlier step has changed a file, so this step hit its limit from a clean start.
    if (first?.limit) return [...runs, first];
    const failure = await files.reset();
    const [alone] = failure === null ? await drive([step]) : [runWithoutOutput(step, failure)];
    if (alone === undefined) break;
    runs.push(withFirstTry(alone, first));
    if (alone.limit !== null || step === together.at(-1)?.step || (await files.haveChanged())) break;
  }
  return runs;
}

/**
 * As `driveBatch`, but each input/output step and each suite command starts from the files as they were built, and so
 * does the first of a suite's scripts. Most programs change no file, so input/output steps first run together, with one
 * look at the files afterwards.
 */
export async function driveApart(
  bench: Workbench,
  [first, ...rest]: readonly [Step, ...Step[]],
  fixtures: Fixtures,
  allowsQuickRound: boolean,
): Promise<StepRun[]> {
  const drive: Drive = (steps) => driveWatched(bench, steps, fixtures, allowsQuickRound);
  // Nothing was built where a case's own checker or validator runs.
  if (bench.rebuild === undefined) return drive([first, ...rest]);
  const history = historyOf(bench, bench.rebuild);
  const { files } = history;
  const unlike = rest.findIndex(({ kind }) => kind !== first.kind);
  const steps: [Step, ...Step[]] = [first, ...(unlike === -1 ? rest : rest.slice(0, unlike))];

  const sharing = drivingOf(first).files;
  if (sharing === 'shared' && history.scriptsOf === fixtures) {
    // The data files are in place, as the earlier scripts left them.
    return driveWatched(bench, steps, { ...fixtures, files: [] }, allowsQuickRound);
  }
  const failure = await files.reset();
  history.scriptsOf = sharing === 'shared' && failure === null ? fixtures : null;
  if (failure !== null) return [runWithoutOutput(first, failure)];
  if (sharing === 'shared') {
    const runs = await drive(steps);
    // A later script has killed the driver. The scripts before it run again, and must not find their own files.
    if (runs[0]?.step !== first) history.scriptsOf = null;
    return runs;
  }
  if (sharing === 'alone' || history.runsAlone || steps.length === 1) return drive([first]);

  await files.awaitClockTick();
  const together = await drive(steps);
  if (!(await files.haveChanged())) return together;
  history.runsAlone = true;
  recordTry(bench, { cause: 'changed-files', failure: CHANGED_FILES });
  return retrace(files, drive, steps, together);
}
