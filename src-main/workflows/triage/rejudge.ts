import { requireAttempt, type Competition, type CompetitionView, type PlannedChange } from '../../competition/index.ts';
import { pairKey } from '../../judge/index.ts';
import { groupBy, InputError } from '../../lib/index.ts';
import {
  isInterruption,
  standingEntries,
  type Attempt,
  type Label,
  type Outcome,
  type Verdict,
} from '../../model/index.ts';
import { rejudgedResult, verdictJudge } from '../../scoring/index.ts';

export interface RunVerdict {
  attempt: number;
  outcome: Outcome;
  labels: Label[];
}

/** One result beside its reruns. */
export interface StagedResult {
  team: string;
  case: string;
  old: RunVerdict;
  runs: RunVerdict[];
  /** The run that would count: the last that was not interrupted, so that nobody picks the best. */
  chosen: number | null;
  /** A run that was not interrupted disagrees with the old verdict. */
  changed: boolean;
}

function runVerdict({ attempt, outcome, patches }: Verdict): RunVerdict {
  return { attempt, outcome, labels: patches.flatMap(({ counted, label }) => (counted ? (label ?? []) : [])) };
}

const wording = ({ outcome, labels }: RunVerdict): string => [outcome, ...labels].join();

function unsettledReruns({ store }: CompetitionView): Attempt[] {
  const settled = new Set(
    standingEntries(store.journal.all()).flatMap(({ decision }) =>
      decision.kind === 'rejudge' ? decision.attempts : [],
    ),
  );
  return store.attempts.withPurpose('staged').filter(({ id }) => !settled.has(id));
}

/** It takes no snapshot, so a screen that stays open during a run can afford to ask. */
export function hasUnsettledReruns(competition: Competition): boolean {
  return unsettledReruns(competition).length > 0;
}

/** The reruns that await a decision. A rerun is dropped when its entry or case changes, or a later result counts. */
export async function stagedResults(competition: CompetitionView, only?: readonly number[]): Promise<StagedResult[]> {
  const [snapshot, { pairs }] = [await competition.snapshot(), await competition.reading()];
  const wanted = only && new Set(only);
  const waiting = unsettledReruns(competition).filter(({ id }) => wanted?.has(id) ?? true);
  if (waiting.length === 0) return [];
  const byPair = groupBy(waiting, (attempt) => pairKey(attempt.team, attempt.case));
  const inputs = new Map(pairs.map((pair) => [pairKey(pair.entry.team, pair.case.id), pair.inputs]));
  const judge = verdictJudge(snapshot);
  const verdictOf = (attempt: Attempt): RunVerdict => runVerdict(judge(attempt));

  return snapshot.results.flatMap((result) => {
    const key = pairKey(result.team, result.case);
    const reruns =
      byPair.get(key)?.filter((attempt) => attempt.id > result.id && attempt.inputs === inputs.get(key)) ?? [];
    if (reruns.length === 0) return [];
    const finished = reruns.filter(({ facts }) => !isInterruption(facts.mishap?.kind));
    // Read the stored attempt, since these reruns may already have lowered the verdict in the snapshot.
    const old = verdictOf(competition.store.attempts.byId(result.id) ?? result);
    const changed = finished.some((attempt) => wording(verdictOf(attempt)) !== wording(old));
    return {
      team: result.team,
      case: result.case,
      old,
      runs: reruns.map(verdictOf),
      chosen: finished.at(-1)?.id ?? null,
      changed,
    };
  });
}

/** Another reviewer may have settled the reruns that this one was shown. */
function nothingStaged({ store }: CompetitionView, seen: readonly number[] = []): InputError {
  for (const { who, why, decision } of standingEntries(store.journal.all()).reverse()) {
    if (decision.kind === 'rejudge' && decision.attempts.some((id) => seen.includes(id)))
      return new InputError(
        `${who} has decided these reruns: ${decision.ruling}, "${why}"`,
        'The journal can undo it.',
      );
  }
  return new InputError('No rerun is staged.', 'Rejudge some results first.');
}

/** `seen` are the attempts that the organizer was shown; any that finished since are left for another decision. */
export async function planRejudge(
  competition: CompetitionView,
  ruling: 'apply' | 'discard',
  seen?: readonly number[],
): Promise<PlannedChange> {
  const staged = await stagedResults(competition, seen);
  if (staged.length === 0) throw nothingStaged(competition, seen);
  const attempts = staged.flatMap(({ runs }) => runs.map(({ attempt }) => attempt));
  const swaps =
    ruling === 'discard'
      ? []
      : staged.flatMap(({ old, chosen }) => (chosen === null ? [] : { from: old.attempt, to: chosen }));
  const judge = verdictJudge(await competition.snapshot());
  const verdictOf = (id: number): Verdict => judge(requireAttempt(competition, id));
  const results = staged.map(({ old, chosen }) =>
    rejudgedResult(verdictOf(old.attempt), chosen === null ? null : verdictOf(chosen)),
  );
  return {
    decisions: [{ kind: 'rejudge', attempts, ruling, swaps, results }],
    selections: swaps.map(({ to }) => requireAttempt(competition, to)),
  };
}
