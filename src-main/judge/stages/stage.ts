import type { AgentRun } from '../../agent/index.ts';
import type { AttemptFacts, Failure, Purpose, Rules, OfferedPatch } from '../../model/index.ts';
import type { CalibratedCase, Context } from '../../trial/index.ts';
import type { Pair } from '../pairs.ts';
import type { CacheUse } from '../work-cache.ts';

/** One team on one case, ready to go through the stages. */
export interface AttemptContext extends Context, CacheUse {
  rules: Rules;
  pair: Pair;
  purpose: Purpose;
  /** The case is prepared once for all teams. This throws the fault or the cancellation that came of it. */
  calibrated: () => CalibratedCase;
}

/** The facts so far. Each stage adds its own. */
export interface AttemptDraft extends Omit<AttemptFacts, 'stages'> {
  /** The diffs that the entry offers, in order. */
  offered: (OfferedPatch & { writtenAtSeconds?: number })[];
  agentRun: AgentRun | null;
}

export type StageOutcome = 'passed' | 'skipped' | Failure;

/** `say` adds to the stage's log: a line of text, or bytes as they came. */
export type Stage = (
  job: AttemptContext,
  draft: AttemptDraft,
  say: (text: string | Buffer) => void,
) => StageOutcome | Promise<StageOutcome>;
