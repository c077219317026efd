import { nextTurn } from '../lib/index.ts';
import {
  isInterruption,
  NO_USAGE,
  STAGES,
  type AttemptFacts,
  type AttemptFailure,
  type EarlierTry,
  type StageName,
  type StageRecord,
} from '../model/index.ts';
import { asOrganizerFault, retrying } from '../trial/index.ts';
import { applyAndAudit } from './stages/apply-and-audit.ts';
import { collectOutput } from './stages/collect-output.ts';
import { invokeAgent } from './stages/invoke-agent.ts';
import { prepareCaseStage } from './stages/prepare-case.ts';
import { recordOutcome } from './stages/record-outcome.ts';
import { runBuild } from './stages/run-build.ts';
import type { AttemptDraft, AttemptContext, Stage, StageOutcome } from './stages/stage.ts';
import { validateEntry } from './stages/validate-entry.ts';

const STAGE_WORK: Record<StageName, Stage> = {
  'validate-entry': validateEntry,
  'prepare-case': prepareCaseStage,
  'invoke-agent': invokeAgent,
  'collect-output': collectOutput,
  'apply-and-audit': applyAndAudit,
  'run-build': runBuild,
  'record-outcome': recordOutcome,
};

/** An error that is neither a cancellation nor an organizer fault is a bug, and is thrown on. */
export function attemptFailureOf(error: unknown, signal: AbortSignal): AttemptFailure {
  if (signal.aborted) return { kind: 'cancelled', reason: 'cancelled', message: 'Stopped by the organizer.' };
  const fault = asOrganizerFault(error);
  if (fault === null) throw error;
  const { reason, message, mayBeProvoked } = fault;
  return { kind: 'organizer-fault', reason, message, ...(mayBeProvoked && { mayBeProvoked }) };
}

async function runStage(
  name: StageName,
  outer: AttemptContext,
  draft: AttemptDraft,
  log: Buffer[],
): Promise<StageOutcome> {
  const say = (text: string | Buffer): void =>
    void log.push(typeof text === 'string' ? Buffer.from(`${text}\n`) : text);
  const onTry = (earlier: EarlierTry): void => {
    const { cause, isVoid, test, failure } = earlier;
    say(`Tried again (${cause}${isVoid ? ', void' : ''}): ${test === undefined ? '' : `${test}: `}${failure.message}`);
    outer.onTry?.(earlier);
  };
  const job = { ...outer, onTry };
  if (name === 'record-outcome') return recordOutcome(job, draft, say);
  if (isInterruption(draft.mishap?.kind)) return 'skipped';
  const before = structuredClone(draft);
  const work = async (): Promise<StageOutcome> => {
    job.signal.throwIfAborted();
    return STAGE_WORK[name](job, Object.assign(draft, structuredClone(before)), say);
  };
  try {
    // The case's own faults were retried when it was prepared.
    return await (name === 'prepare-case' ? work() : retrying(job, work));
  } catch (error) {
    const output = asOrganizerFault(error)?.output;
    if (output !== undefined) say(output);
    draft.mishap = attemptFailureOf(error, job.signal);
    // Only the organizer's code has run so far, so no entry can have provoked the fault.
    if (name === 'prepare-case') delete draft.mishap.mayBeProvoked;
    return draft.mishap;
  }
}

/** Takes one team on one case through the seven stages. */
export async function runAttempt(job: AttemptContext): Promise<AttemptFacts> {
  const draft: AttemptDraft = {
    mishap: null,
    patches: [],
    notes: [],
    usage: NO_USAGE,
    transcript: null,
    venue: null,
    offered: [],
    agentRun: null,
  };
  const stages: StageRecord[] = [];
  const tries: EarlierTry[] = [];
  for (const name of STAGES) {
    // Most stages never wait for anything, and the window may share this thread.
    await nextTurn();
    job.activity.update({ stage: name, detail: '' });
    const [startedAt, startMs] = [new Date().toISOString(), performance.now()];
    const log: Buffer[] = [];
    const outcome = await runStage(name, { ...job, onTry: (earlier) => tries.push(earlier) }, draft, log);
    const failure = typeof outcome === 'string' ? null : { reason: outcome.reason, message: outcome.message };
    if (failure !== null) log.push(Buffer.from(`Failed (${failure.reason}): ${failure.message}\n`));
    stages.push({
      name,
      status: typeof outcome === 'string' ? outcome : 'failed',
      startedAt,
      seconds: Math.round(performance.now() - startMs) / 1000,
      failure,
      log: log.length === 0 ? null : job.store.blobs.put(Buffer.concat(log)),
    });
  }
  const { offered, agentRun, ...facts } = draft;
  const { cacheScope } = job;
  return { ...facts, stages, ...(tries.length > 0 && { tries }), ...(cacheScope && { cacheScope }) };
}
