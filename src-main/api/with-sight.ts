import type { Court } from '../court/court.ts';
import { showError, sightOf, type Sight } from '../triage/blind.ts';

/** In blind mode not even a refusal may name a team. */
export async function withSight<Answer>(
  court: Court,
  blind: boolean,
  work: (sight: Sight) => Answer | Promise<Answer>,
): Promise<Answer> {
  const sight = sightOf(await court.snapshot(), blind);
  try {
    return await work(sight);
  } catch (error) {
    throw showError(error, sight);
  }
}
