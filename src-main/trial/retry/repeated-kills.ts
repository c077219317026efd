import { changedRunner, KilledUnexplained, UNMEASURED, type Runner, type Sandbox } from '../../sandbox/index.ts';

const EXCUSED_KILLS = 2;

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
    close: () => sandbox.close(),
  };
}

/**
 * The third unexplained kill in a row is blamed on the code. Otherwise an entry could turn its failures into organizer
 * faults, which do not count against it.
 */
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
  return work(changedRunner(runner, { open: async (spec) => blamingKills(await runner.open(spec)) }));
}
