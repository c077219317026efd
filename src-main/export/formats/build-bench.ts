import { InputError } from '../../lib/index.ts';
import { protocolOf } from '../../model/index.ts';
import type { Report, TrackReport } from '../../scoring/index.ts';
import { caseSetVersion, type Edition } from '../edition.ts';
import { jsonText } from './json.ts';

/** The format is defined for this one scoring, whatever other scorings there are. */
export function buildBenchTracks({ tracks }: Report): TrackReport[] {
  return tracks.filter(({ scoring }) => scoring === 'build-success-rate');
}

/** The challenge's leaderboard has exactly these fields, so it cannot say that it is provisional. */
export function writeBuildBench(edition: Edition): string {
  const { report, snapshot } = edition;
  const tracks = buildBenchTracks(report);
  const [track] = tracks;
  if (track === undefined) {
    throw new InputError(
      'The Build-Bench leaderboard needs a build-success-rate track.',
      'Choose such a track, or another format.',
    );
  }
  if (tracks.length > 1) {
    const ids = tracks.map(({ id }) => id).join(', ');
    throw new InputError('The Build-Bench leaderboard holds one track.', `Choose one with --track: ${ids}.`);
  }
  return jsonText({
    schema_version: '0.1',
    metric: 'build_success_rate',
    case_set_version: caseSetVersion(edition, track.id),
    protocol_version: `${protocolOf(snapshot)}`,
    // Its score is always a number, and a team with nothing evaluated has not scored 0.
    entries: track.rows
      .filter(({ score }) => score !== null)
      .map((row) => ({
        rank: row.rank,
        team_name: row.name ?? row.team,
        members: row.members,
        score: row.score,
        successful_cases: row.solved_cases,
        total_cases: row.evaluated_cases,
      })),
  });
}
