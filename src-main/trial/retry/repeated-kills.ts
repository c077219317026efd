import { changedRunner, KilledUnexplained, UNMEASURED, type Runner, type Sandbox } from '../../sandbox/index.ts';

const EXCUSED_KILLS = 2;

function onKill<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof KilledUnexplained) return value;
    throw error;
  };
}

/** Takes an unexplained kill for the code's wrecking of its sandbox. */
function unforgiving(sandbox: Sandbox): Sandbox {
  return {
    path: (path) => sandbox.path(path),
    exec: (spec) => sandbox.exec(spec).catch(onKill({ ending: 'exited', exitCode: null, seconds: 0 } as const)),
    measure: () => sandbox.measure().catch(onKill(UNMEASURED)),
    cpuSeconds: () => sandbox.cpuSeconds().catch(onKill(null)),
    close: () => sandbox.close(),
  };
}

/** The third unexplained kill in a row of the same work is the code's doing. Otherwise it could leave the denominator. */
export async function blamingRepeatedKills<Result>(
  runner: Runner,
  work: (runner: Runner) => Promise<Result>,
): Promise<Result> {
  for (let kills = 0; kills < EXCUSED_KILLS; kills += 1) {
    try {
      return await work(runner);
    } catch (error) {
      if (!(error instanceof KilledUnexplained)) throw error;
    }
  }
  return work(changedRunner(runner, { open: async (spec) => unforgiving(await runner.open(spec)) }));
}
