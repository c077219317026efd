import { memoize, once } from 'es-toolkit';
import type { CompetitionView } from '../../../competition/index.ts';
import { loadEntry } from '../../../folder/index.ts';
import { listPairs, offersOf, type Pair } from '../../../judge/index.ts';
import { canonicalJson, groupBy } from '../../../lib/index.ts';
import {
  isInterruption,
  type Attempt,
  type EntryVersion,
  type Snapshot,
  type SnapshotResult,
} from '../../../model/index.ts';
import { cellOf, verdictJudge, type Cell } from '../../../scoring/index.ts';

/** One version on one public case. */
export interface VersionResult {
  pair: Pair;
  /** Null until the version has been judged on the case. */
  cell: Cell | null;
}

const judges = new WeakMap<Snapshot, ReturnType<typeof verdictJudge>>();

function judgeOf(snapshot: Snapshot): ReturnType<typeof verdictJudge> {
  const judge = judges.get(snapshot) ?? verdictJudge(snapshot);
  judges.set(snapshot, judge);
  return judge;
}

/**
 * Finds the results of any version of one team. No score is stored: attempts are kept for good, and are judged here by
 * today's rules. An attempt belongs to every version that offers the same for its case, since an unchanged patch is not
 * judged again. Cases that pass as they stand are left out.
 */
export async function versionResultsOf(
  competition: CompetitionView,
  snapshot: Snapshot,
  team: string,
): Promise<(entry: EntryVersion) => VersionResult[]> {
  const { roster, folder } = await competition.reading();
  const open = new Set(
    snapshot.cases.flatMap((item) => (item.set === 'public' && !item.passesAsItStands ? item.id : [])),
  );
  const publicRoster = { ...roster, cases: roster.cases.filter(({ id }) => open.has(id)), brokenCases: [] };
  const counting = new Map(snapshot.results.filter((result) => result.team === team).map((each) => [each.case, each]));
  // Most often the results that count are all that is asked for.
  const stored = once(() =>
    groupBy(
      competition.store.attempts.ofVersions(team, [...open]).filter(({ facts }) => !isInterruption(facts.mishap?.kind)),
      (attempt) => attempt.case,
    ),
  );
  const entries = [
    ...folder.roster.entries.filter((entry) => entry.team === team),
    ...folder.versions.filter((each) => each.team === team).map((each) => loadEntry(competition.blobs, each)),
  ];
  const offersJson = new Map(
    entries.map((each) => {
      const offerFor = offersOf(each);
      return [each.hash, memoize((caseId: string) => canonicalJson(offerFor(caseId)))];
    }),
  );

  function resultOf(pair: Pair): SnapshotResult | null {
    const { id } = pair.case;
    const current = counting.get(id);
    if (current?.inputs === pair.inputs) return current;
    const attempts = stored().get(id) ?? [];
    const exact = attempts.find(({ inputs }) => inputs === pair.inputs);
    if (exact !== undefined) return { ...exact, stale: false };
    // The case or its limits have changed since, and the version keeps the result that it had.
    const offerJson = canonicalJson(pair.offer);
    const offersTheSame = ({ entryVersion }: Attempt): boolean => offersJson.get(entryVersion)?.(id) === offerJson;
    if (current !== undefined && offersTheSame(current)) return current;
    const earlier = attempts.find(offersTheSame);
    return earlier === undefined ? null : { ...earlier, stale: true };
  }

  return (entry) =>
    listPairs({ ...publicRoster, entries: [entry] }).map((pair) => {
      const result = resultOf(pair);
      return { pair, cell: result && cellOf(pair.track, result, judgeOf(snapshot)(result)) };
    });
}
