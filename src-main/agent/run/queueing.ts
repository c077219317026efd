import { OrganizerFault } from '../../lib/index.ts';
import { changedRunner, type Runner } from '../../sandbox/index.ts';
import type { AgentClock } from './clock.ts';

const CLUSTER_QUEUE_SECONDS = 1800;

/** The longest that one agent's feedback builds may wait for their sandboxes, in all. Only a cluster has a queue. */
export function queueSecondsOf({ kind }: Runner): number {
  return kind === 'kubernetes' ? CLUSTER_QUEUE_SECONDS : 0;
}

/** The runner for an agent's feedback builds: the agent's clock stands still while one waits for its sandbox. */
export function withQueueingExcused(runner: Runner, clock: AgentClock): Runner {
  let leftMs = queueSecondsOf(runner) * 1000;
  if (leftMs === 0) return runner;
  const open: Runner['open'] = async (spec) => {
    const [startedMs, impatient] = [performance.now(), new AbortController()];
    const message = "An agent's feedback build found no room in the cluster. Give the cluster fewer slots than fit.";
    const timer = setTimeout(() => impatient.abort(new OrganizerFault('unschedulable', message)), Math.max(0, leftMs));
    try {
      return await clock.excuse(() =>
        runner.open({ ...spec, borrowsCpus: true, signal: AbortSignal.any([spec.signal, impatient.signal]) }),
      );
    } finally {
      clearTimeout(timer);
      leftMs -= performance.now() - startedMs;
    }
  };
  return changedRunner(runner, { open });
}
