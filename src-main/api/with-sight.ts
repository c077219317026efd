import type { Competition } from '../competition/index.ts';
import { showError, teamViewOf, type TeamView } from '../workflows/triage/index.ts';

/** In blind mode not even a refusal may name a team. */
export async function withTeamView<Answer>(
  competition: Competition,
  blind: boolean,
  work: (teamView: TeamView) => Answer | Promise<Answer>,
): Promise<Answer> {
  const teamView = teamViewOf(await competition.snapshot(), blind);
  try {
    return await work(teamView);
  } catch (error) {
    throw showError(error, teamView);
  }
}
