import type { PatchFacts, Usage } from '../../model/index.ts';
import type { AgentRun } from './run.ts';

function responseOf(run: AgentRun, patches: readonly PatchFacts[], limitSeconds: number): [number, string] {
  const passing = patches.flatMap(({ build, suites, writtenAtSeconds }) =>
    build?.failure === null && suites.public?.failure === null ? (writtenAtSeconds ?? []) : [],
  );
  if (passing.length > 0) return [Math.min(...passing), 'the judge saw the first patch that passes the public tests'];
  const { result } = run.output;
  if (result?.status === 'no_fix') {
    // An agent that says so at once and goes on writing patches has not answered yet.
    const seconds = Math.max(result.writtenAtSeconds, ...patches.map(({ writtenAtSeconds }) => writtenAtSeconds ?? 0));
    // Saying so first, as a fallback, makes every failure look quick. The organizer should see that.
    const afterSeconds = Math.floor((run.usage.agentSeconds ?? 0) - seconds);
    return [
      seconds,
      `the agent said that it found no fix${afterSeconds > 0 ? `, and ran on for ${afterSeconds} s` : ''}`,
    ];
  }
  if (result?.status === 'completed' && run.failure === null && patches.length === 0) {
    return [run.usage.agentSeconds ?? limitSeconds, 'the agent completed without a change'];
  }
  return [limitSeconds, 'the time limit, since no patch passes the public tests'];
}

/** The agent's usage with its response time, which is known only once its patches are tested. */
export function withResponseTime(run: AgentRun, patches: readonly PatchFacts[], limitSeconds: number): Usage {
  const [responseSeconds, method] = responseOf(run, patches, limitSeconds);
  return { ...run.usage, responseSeconds, methods: { ...run.usage.methods, responseSeconds: method } };
}
