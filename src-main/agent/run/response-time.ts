import type { PatchFacts, Usage } from '../../model/index.ts';
import type { AgentRun } from './run.ts';

function responseOf(run: AgentRun, patches: readonly PatchFacts[], limitSeconds: number): [number, string] {
  const passing = patches.flatMap(({ build, suites, writtenAtSeconds }) =>
    build?.failure === null && suites.public?.failure === null ? (writtenAtSeconds ?? []) : [],
  );
  if (passing.length > 0) return [Math.min(...passing), 'the judge saw the first patch that passes the public tests'];
  const { result, patches: diffs, worktree } = run.output;
  const endSeconds = run.usage.agentSeconds ?? limitSeconds;
  if (result?.status === 'no_fix') {
    // An agent that says so at once, as a fallback, and goes on searching has not answered until it ends.
    const afterSeconds = Math.floor(endSeconds - result.writtenAtSeconds);
    return [
      endSeconds,
      `the agent said that it found no fix${afterSeconds > 0 ? `, and ran on for ${afterSeconds} s` : ''}`,
    ];
  }
  if (run.failure === null && patches.length === 0) {
    if (result?.status === 'completed') return [endSeconds, 'the agent completed without a change'];
    if (result === null && (diffs.length > 0 || worktree === null))
      return [endSeconds, 'the agent exited with no patch'];
  }
  return [limitSeconds, 'the time limit, since no patch passes the public tests'];
}

/** The agent's usage with its response time, which is known only once its patches are tested. */
export function withResponseTime(run: AgentRun, patches: readonly PatchFacts[], limitSeconds: number): Usage {
  const [responseSeconds, method] = responseOf(run, patches, limitSeconds);
  return { ...run.usage, responseSeconds, methods: { ...run.usage.methods, responseSeconds: method } };
}
