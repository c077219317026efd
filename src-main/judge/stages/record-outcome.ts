import { withResponseTime } from '../../agent/index.ts';
import type { Stage } from './stage.ts';

export const recordOutcome: Stage = (job, draft, say) => {
  const { mishap, patches, agentRun } = draft;
  if (agentRun !== null) draft.usage = withResponseTime(agentRun, patches, job.calibrated().limits.agent_seconds);
  if (mishap !== null) say(`${mishap.kind}: ${mishap.message}`);
  for (const { name, applied, build } of patches) {
    const size = applied
      ? `+${applied.linesAdded} -${applied.linesRemoved}, files changed: ${applied.filesChanged}`
      : 'not applied';
    say(`${name}: ${size}${build ? `, build ${build.seconds.toFixed(2)} s` : ''}`);
  }
  if (mishap === null && patches.length === 0) say('No patch to record.');
  return 'passed';
};
