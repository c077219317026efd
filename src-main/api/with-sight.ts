import type { Competition } from '../competition/index.ts';
import { showError, sightOf, type Sight } from '../workflows/triage/index.ts';

/** In blind mode not even a refusal may name a team. */
export async function withSight<Answer>(
  competition: Competition,
  blind: boolean,
  work: (sight: Sight) => Answer | Promise<Answer>,
): Promise<Answer> {
  const sight = sightOf(await competition.snapshot(), blind);
  try {
    return await work(sight);
  } catch (error) {
    throw showError(error, sight);
  }
}
