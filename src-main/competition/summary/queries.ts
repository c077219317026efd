import { pairKey, selects, type Selection } from '../../judge/index.ts';
import type { Attempt, Usage, Verdict } from '../../model/index.ts';
import { standingRulings, tieRounds, verdictJudge, type TieRound } from '../../scoring/index.ts';
import type { CompetitionView } from '../competition-view.ts';

export interface PairRow {
  team: string;
  case: string;
  /** Null until it is judged. */
  verdict: Verdict | null;
  void: boolean;
}

interface PastAttempt extends Pick<Attempt, 'id' | 'purpose' | 'finishedAt'> {
  counts: boolean;
  verdict: Verdict;
}

async function resultRows(competitionView: CompetitionView, selection: Selection): Promise<PairRow[]> {
  const [reading, snapshot] = await Promise.all([competitionView.reading(), competitionView.snapshot()]);
  const verdicts = new Map(
    (await competitionView.verdicts(snapshot)).map((each) => [pairKey(each.team, each.case), each]),
  );
  const unbroken = snapshot.cases.filter((each) => each.passesAsItStands).map(({ id }) => id);
  const voided = new Set([...unbroken, ...standingRulings(snapshot).voidCases.keys()]);
  return reading.pairs.filter(selects(selection)).map(({ entry: { team }, case: { id } }) => {
    const verdict = verdicts.get(pairKey(team, id)) ?? null;
    return { team, case: id, verdict, void: verdict?.void ?? voided.has(id) };
  });
}

async function history(competitionView: CompetitionView, pair: { team: string; case: string }): Promise<PastAttempt[]> {
  const snapshot = await competitionView.snapshot();
  const judge = verdictJudge(snapshot);
  const counting = snapshot.results.find((result) => result.team === pair.team && result.case === pair.case)?.id;
  return competitionView.store.attempts.history(pair.team, pair.case).map((attempt) => {
    const { id, purpose, finishedAt } = attempt;
    return { id, purpose, finishedAt, counts: id === counting, verdict: judge(attempt) };
  });
}

/** An attempt with its verdict. If the attempt counts, the snapshot's copy of it is used. */
async function judged(
  competitionView: CompetitionView,
  stored: Attempt,
): Promise<{ attempt: Attempt; verdict: Verdict }> {
  const snapshot = await competitionView.snapshot();
  const attempt = snapshot.results.find(({ id }) => id === stored.id) ?? stored;
  return { attempt, verdict: verdictJudge(snapshot)(attempt) };
}

async function appliedPatches(
  competitionView: CompetitionView,
  caseId: string,
): Promise<{ id: string; team: string; name: string }[]> {
  return (await competitionView.snapshot()).results
    .filter((result) => result.case === caseId)
    .flatMap(({ id, team, facts }) =>
      facts.patches.flatMap(({ name, applied }, index) => (applied ? { id: `${id}:${index}`, team, name } : [])),
    );
}

/** By attempt, at today's prices. */
async function usages(competitionView: CompetitionView, attempts: number[]): Promise<Record<string, Usage>> {
  const wanted = new Set(attempts);
  const results = (await competitionView.snapshot()).results.filter(({ id }) => wanted.has(id));
  return Object.fromEntries(results.map(({ id, facts }) => [id, facts.usage]));
}

async function tie(competitionView: CompetitionView, place: Parameters<typeof tieRounds>[1]): Promise<TieRound[]> {
  return tieRounds(await competitionView.snapshot(), place);
}

/** Queries with small results that need the whole snapshot, and so run on the worker's thread. */
export const QUERIES = { resultRows, history, judged, appliedPatches, usages, tie };

export type Queries = Record<string, (competitionView: CompetitionView, input: never) => Promise<unknown>>;
