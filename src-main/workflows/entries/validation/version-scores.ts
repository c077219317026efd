import { setImmediate } from 'node:timers/promises';
import type { CompetitionView } from '../../../competition/index.ts';
import { formatScore } from '../../../export/index.ts';
import { loadEntry } from '../../../folder/index.ts';
import { groupBy } from '../../../lib/index.ts';
import { isInterruption } from '../../../model/index.ts';
import { fractionToNumber, scoreCells } from '../../../scoring/index.ts';
import { listVersions, type VersionRow } from '../intake.ts';
import { smokeTestOf, type SmokeTest } from './smoke-test.ts';
import { versionResultsOf, type VersionResult } from './version-results.ts';

/** A version's score on the public cases of one track. */
export interface VersionScore {
  track: string;
  /** Over the cases that it was judged on. Null if there are none, or if only its smoke test has run. */
  score: number | null;
  judged_cases: number;
  cases: number;
  smoke_test: SmokeTest | null;
  /** For people, such as "50.0% on 2 of 3 cases". */
  text: string;
}

export interface ScoredVersion extends VersionRow {
  /** Counts the team's versions from 1. */
  number: number;
  scores: VersionScore[];
}

export function scoresOf(results: readonly VersionResult[]): VersionScore[] {
  return [...groupBy(results, ({ pair }) => pair.track)].map(([track, all]) => {
    const live = all.filter(({ cell }) => cell?.verdict.void !== true);
    const judged = live.filter(({ cell }) => cell !== null && !isInterruption(cell.result.facts.mishap?.kind)).length;
    const smoke = smokeTestOf(all);
    // An organizer's run judges a version whatever its smoke test says.
    const isHeldBack =
      smoke?.status === 'failed' && live.some(({ cell }) => !cell || cell.result.purpose === 'validation');
    const exact = scoreCells(
      track,
      live.map(({ cell }) => cell),
    );
    const score = exact === null || judged === 0 || isHeldBack ? null : fractionToNumber(exact);
    const extent = judged < live.length ? ` on ${judged} of ${live.length} cases` : '';
    const missing = isHeldBack ? 'failed the smoke test' : judged === 0 ? 'not judged' : 'no score';
    const text = score === null ? missing : formatScore(track, score) + extent;
    return { track: track.id, score, judged_cases: judged, cases: live.length, smoke_test: smoke, text };
  });
}

/** Every version, or one team's, oldest first. A version that was never fit to be judged has no scores. */
export async function listScoredVersions(competition: CompetitionView, only?: string): Promise<ScoredVersion[]> {
  const [rows, { folder }, snapshot] = await Promise.all([
    listVersions(competition),
    competition.reading(),
    competition.snapshot(),
  ]);
  const scored = new Map<VersionRow, ScoredVersion>();
  for (const [team, ofTeam] of groupBy(rows, (row) => row.team)) {
    if (team !== (only ?? team)) continue;
    const resultsOf = await versionResultsOf(competition, snapshot, team);
    const versions = folder.versions.filter((each) => each.team === team);
    for (const [at, row] of ofTeam.entries()) {
      const version = row.status === 'final' || row.status === 'valid' ? versions[at] : undefined;
      const entry = version && loadEntry(competition.blobs, version);
      scored.set(row, { ...row, number: at + 1, scores: entry === undefined ? [] : scoresOf(resultsOf(entry)) });
      // Hundreds of versions take seconds, so other screens' queries get a turn.
      await setImmediate();
    }
  }
  return rows.flatMap((row) => scored.get(row) ?? []);
}

export function describeScores(scores: readonly VersionScore[]): string {
  return scores.map(({ track, text }) => `${track}: ${text}`).join(', ');
}
