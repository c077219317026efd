import { OrganizerFault } from '../../model/errors.ts';
import type { Stage } from './stage.ts';

export const invokeAgent: Stage = ({ pair }, draft) => {
  if (draft.mishap !== null || pair.offer.kind !== 'agent') return 'skipped';
  throw new OrganizerFault('agents-unsupported', 'This version judges ready-made patches only.');
};
