import type { SnapshotCase, Weakness } from '../../model/index.ts';
import type { Rulings } from './rulings.ts';

/** The weaknesses that nobody has accepted. A case that an organizer voided can change no score, so it has none. */
export function openWeaknesses({ id, weaknesses = [] }: SnapshotCase, rulings: Rulings): Weakness[] {
  if (rulings.voidCases.has(id)) return [];
  return weaknesses.filter(({ key }) => rulings.weakness(id, key)?.decision.ruling !== 'accept');
}
