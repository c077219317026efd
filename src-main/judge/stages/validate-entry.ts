import { checkAgent } from '../../agent/index.ts';
import { describeProblem } from '../../lib/index.ts';
import type { Stage } from './stage.ts';

export const validateEntry: Stage = ({ store, pair: { entry, offer } }, draft, say) => {
  say(`Entry ${entry.team}, version ${entry.hash}`);
  if (offer.kind === 'patches') return 'passed';
  if (offer.kind === 'agent') say(`Agent ${offer.version}`);
  const problem = offer.kind === 'agent' ? checkAgent(store.blobs, offer.files) : offer.problem;
  if (problem === null) return 'passed';
  draft.mishap = { kind: 'invalid-output', reason: 'broken-entry', message: describeProblem(problem) };
  return draft.mishap;
};
