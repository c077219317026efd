import { describeProblem } from '../../model/errors.ts';
import type { Stage } from './stage.ts';

export const validateEntry: Stage = ({ pair: { entry, offer } }, draft, say) => {
  say(`Entry ${entry.team}, version ${entry.hash}`);
  if (offer.kind !== 'broken') return 'passed';
  draft.mishap = { kind: 'invalid-output', reason: 'broken-entry', message: describeProblem(offer.problem) };
  return draft.mishap;
};
