import { changedRunner, KilledUnexplained, UNMEASURED, type Runner, type Sandbox } from '../../sandbox/index.ts';
import type { Context } from '../context.ts';
import { runTries, type Setback, type TryContext } from './run-tries.ts';
import { Starved, StarvedFailure } from './starvation.ts';

function onKill<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof KilledUnexplained) return value;
    throw error;
  };
}

/** Treats an unexplained kill as a crash that the code inside caused, and not as an organizer fault. */
function blamingKills(sandbox: Sandbox): Sandbox {
  return {
    path: (path) => sandbox.path(path),
    exec: (spec) => sandbox.exec(spec).catch(onKill({ ending: 'exited', exitCode: null, seconds: 0 } as const)),
    measure: () => sandbox.measure().catch(onKill(UNMEASURED)),
    cpuSeconds: () => sandbox.cpuSeconds().catch(onKill(null)),
    sampleCpu: () => sandbox.sampleCpu(),
    close: () => sandbox.close(),
  };
}

function setbackOf(error: unknown): Setback | null {
  if (error instanceof StarvedFailure) return { cause: 'starved-failure', ...error.failedTry };
  if (!(error instanceof KilledUnexplained || error instanceof Starved)) return null;
  const failure = { reason: error.reason, message: error.message };
  if (!(error instanceof Starved)) return { cause: 'unexplained-kill', failure };
  return { cause: error.isMeasured ? 'starved' : 'unmeasured', failure, ...(error.log && { log: error.log }) };
}

/**
 * Does work that opens sandboxes, and again if a sandbox was starved or killed. `canGoAlone` tells the work whether a
 * doubtful result would still earn a try with the engine to itself.
 */
export function runSandboxTries<Result>(
  context: TryContext & Pick<Context, 'runner'>,
  work: (runner: Runner, canGoAlone: boolean) => Promise<Result>,
): Promise<Result> {
  const { runner } = context;
  const blaming = changedRunner(runner, { open: async (spec) => blamingKills(await runner.open(spec)) });
  return runTries(
    context,
    (turn) =>
      work(turn.isLastFor('unexplained-kill') ? blaming : runner, context.alone !== undefined && !turn.isAlone()),
    { inError: setbackOf },
  );
}
