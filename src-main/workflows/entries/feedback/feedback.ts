import {
  cachedRanking,
  checkSelection,
  hasDeadlinePassed,
  THIS_EVALUATOR,
  type Competition,
} from '../../../competition/index.ts';
import { loadEntry } from '../../../folder/index.ts';
import type { CaseSet, Snapshot } from '../../../model/index.ts';
import { standingRulings } from '../../../scoring/index.ts';
import { versionResultsOf, type VersionResult } from '../validation/version-results.ts';
import { listScoredVersions, scoresOf, type ScoredVersion } from '../validation/version-scores.ts';
import { scoreVisibility } from '../visibility.ts';
import { caseFeedback, withoutResult } from './case-feedback.ts';
import { changesBetween } from './changes.ts';
import { rebuttalNamesIn } from './rebuttal-names.ts';
import type { CaseFeedback, TeamFeedback, TrackFeedback } from './types.ts';

function zeroed<Counts extends object>(counts: Counts): Counts {
  return Object.fromEntries(Object.keys(counts).map((key) => [key, 0])) as Counts;
}

function tracksOf(snapshot: Snapshot, team: string, set: CaseSet, showsRank: boolean): TrackFeedback[] {
  const version = snapshot.teams.find(({ id }) => id === team)?.version;
  const inSet = new Set(snapshot.cases.filter((item) => item.set === set).map(({ id }) => id));
  const outdated = snapshot.results.filter(
    (result) => result.team === team && result.stale && result.entryVersion !== version && inSet.has(result.case),
  );
  return cachedRanking(snapshot, set).tracks.flatMap(({ id, scoring, provisional, cases, rows }) => {
    const row = rows.find((each) => each.team === team);
    if (row === undefined || cases === 0) return [];
    const awaitsRun = outdated.some(({ track }) => track === id);
    const score = awaitsRun ? null : row.score;
    return {
      track: id,
      scoring,
      score,
      rank: showsRank && score !== null ? row.rank : null,
      provisional,
      outcomes: awaitsRun ? zeroed(row.outcomes) : row.outcomes,
      labels: awaitsRun && row.labels !== null ? zeroed(row.labels) : row.labels,
      awaits_run: awaitsRun,
    };
  });
}

/** This version's result on each public case, or else the result that still counts there. */
async function casesOf(
  competition: Competition,
  snapshot: Snapshot,
  team: string,
  results: readonly VersionResult[],
): Promise<CaseFeedback[]> {
  const verdicts = await competition.verdicts(snapshot);
  const cells = new Map(
    snapshot.results.flatMap((result, at) => {
      const verdict = verdicts[at];
      return result.team === team && verdict ? [[result.case, { result, verdict }] as const] : [];
    }),
  );
  for (const { pair, cell } of results) if (cell !== null) cells.set(pair.case.id, cell);
  const [told, rebuttalNames] = [[] as CaseFeedback[], rebuttalNamesIn(snapshot)];
  for (const { id, set } of snapshot.cases) {
    const cell = set === 'public' ? cells.get(id) : undefined;
    if (cell !== undefined) told.push(await caseFeedback(competition.blobs, cell, rebuttalNames));
  }
  return told;
}

function judgedBefore(versions: readonly ScoredVersion[], final: ScoredVersion | undefined): ScoredVersion | undefined {
  return versions.findLast(
    ({ number, scores }) => number < (final?.number ?? 0) && scores.some(({ score }) => score !== null),
  );
}

/** What a team may be told about its final version. By default the hidden totals are told once the deadline has passed. */
export async function makeFeedback(
  competition: Competition,
  team: string,
  { withHiddenTotals = true } = {},
): Promise<TeamFeedback> {
  const [{ roster, folder }, snapshot, versions] = await Promise.all([
    competition.reading(),
    competition.snapshot(),
    listScoredVersions(competition, team),
  ]);
  checkSelection(roster, { teams: [team] });
  const visibility = scoreVisibility(snapshot);
  const withheld = visibility === 'none';
  const resultsOf = await versionResultsOf(competition, snapshot, team);
  const entry = roster.entries.find((each) => each.team === team);
  const results = entry === undefined ? [] : resultsOf(entry);
  const cases = await casesOf(competition, snapshot, team, results);
  const final = versions.findLast(({ status }) => status === 'final');
  const before = withheld ? undefined : judgedBefore(versions, final);
  const earlier = folder.versions.find((each) => each.team === team && each.version === before?.version);
  const tellsHidden = withHiddenTotals && hasDeadlinePassed(snapshot);
  return {
    competition: snapshot.rules.name,
    team,
    entry_version: final?.version ?? entry?.hash ?? '',
    evaluator: THIS_EVALUATOR,
    disqualified: standingRulings(snapshot).disqualified.has(team),
    public: {
      withheld,
      tracks: withheld ? [] : tracksOf(snapshot, team, 'public', visibility === 'public'),
      cases: withheld ? cases.map(withoutResult) : cases,
      pending: results.flatMap(({ pair, cell }) => (cell === null ? pair.case.id : [])),
      smoke_tests: scoresOf(results).flatMap(({ track, score, smoke_test: smoke }) =>
        smoke === null || (smoke.status === 'failed' && score !== null) ? [] : { track, ...smoke },
      ),
    },
    hidden: tellsHidden ? { tracks: tracksOf(snapshot, team, 'hidden', true) } : null,
    versions: versions.map(({ number, version, received, status, scores }) => ({
      number,
      version,
      received,
      status,
      scores: withheld ? [] : scores,
    })),
    since:
      before && earlier
        ? { number: before.number, changes: changesBetween(resultsOf(loadEntry(competition.blobs, earlier)), results) }
        : null,
  };
}
