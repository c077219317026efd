import { hasDeadlinePassed } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import type { Snapshot } from '../../model/index.ts';

export function scoreVisibility(snapshot: Snapshot): Snapshot['rules']['cadence']['score_visibility'] {
  return hasDeadlinePassed(snapshot) ? 'public' : snapshot.rules.cadence.score_visibility;
}

export function checkMayExport(snapshot: Snapshot, scope: 'public' | 'full'): void {
  if (scope === 'full' || scoreVisibility(snapshot) === 'public') return;
  throw new InputError(
    'The rules keep the scores from the public until the deadline.',
    'Export with the full scope for the organizers, or change `cadence.score_visibility`.',
  );
}
