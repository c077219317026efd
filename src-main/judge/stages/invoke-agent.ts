import {
  openAgent,
  preparePinnedRuntime,
  prepareRuntime,
  requireAgentSandbox,
  type Agent,
  type Runtime,
} from '../../agent/index.ts';
import { OrganizerFault } from '../../lib/index.ts';
import type { AttemptFailure, Failure } from '../../model/index.ts';
import { ImageSupplyFault } from '../../sandbox/index.ts';
import { runCachedAgent } from '../agents/cached-run.ts';
import type { AttemptContext, Stage, StageOutcome } from './stage.ts';

function runtimeOf(
  { store, runner, signal, activity, pair, purpose, onTry }: AttemptContext,
  agent: Agent,
): Promise<Runtime | Failure> {
  const tools = {
    runner,
    store,
    blobs: store.blobs,
    signal,
    onTry,
    onProgress: (detail: string) => activity.update({ detail }),
  };
  // A competitor builds their image again and again under one name.
  if (purpose === 'dry-run') return prepareRuntime(tools, pair.track, agent);
  return preparePinnedRuntime(store, tools, { track: pair.track, team: pair.entry.team, agent });
}

async function runInRuntime(
  agent: Agent,
  ...[job, draft, say]: Parameters<Stage>
): Promise<StageOutcome | AttemptFailure> {
  const { blobs } = job.store;
  const runtime = await runtimeOf(job, agent);
  if ('reason' in runtime) return (draft.mishap = { kind: 'invalid-output', ...runtime });
  say(`Agent ${agent.name} ${agent.version} in ${runtime.image.name} (${runtime.image.id})`);
  job.activity.update({ detail: '' });
  const outcome = await runCachedAgent(job, agent, runtime);
  if ('reason' in outcome) return (draft.mishap = { kind: 'invalid-output', ...outcome });
  const { run, reused } = outcome;
  if (reused) say('This version has run on the same input before, and that run stands.');
  const log = blobs.read(run.log);
  say(log);
  if (log.length > 0 && log.at(-1) !== 0x0a) say('');
  draft.agentRun = run;
  draft.usage = run.usage;
  draft.transcript = run.transcript;
  if (run.keptFiles !== undefined) draft.keptFiles = run.keptFiles;
  if (run.failure !== null) draft.mishap = { kind: 'agent-failure', ...run.failure };
  return run.failure ?? 'passed';
}

export const invokeAgent: Stage = async (job, draft, say) => {
  const { offer } = job.pair;
  if (draft.mishap !== null || offer.kind !== 'agent') return 'skipped';
  requireAgentSandbox(job.runner, job.pair.track);
  const agent = openAgent(job.store.blobs, offer.files);
  return runInRuntime(agent, job, draft, say).catch((error: unknown) => {
    // The entry names its image's registry, and can name one that is never reachable or that lets nobody in.
    if (agent.image === null || !(error instanceof ImageSupplyFault)) throw error;
    throw new OrganizerFault(error.reason, error.message, { mayBeProvoked: true });
  });
};
