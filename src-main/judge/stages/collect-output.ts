import { MAX_PATCHES_PER_CASE } from '../../model/vocabulary.ts';
import type { Stage } from './stage.ts';

export const collectOutput: Stage = ({ pair: { offer, track } }, draft, say) => {
  if (draft.venue === null) return 'skipped';
  const all = offer.kind === 'patches' ? offer.patches : draft.offered;
  const most = track.scoring === 'patch-quality' ? MAX_PATCHES_PER_CASE : 1;
  draft.offered = all.slice(0, most);
  for (const { name, blob } of draft.offered) say(`Took ${name} (${blob})`);
  if (all.length > most) {
    const rest = all.slice(most).map(({ name }) => name);
    const names = rest.length > 10 ? `${rest.slice(0, 10).join(', ')} and ${rest.length - 10} more` : rest.join(', ');
    const note = `Only the first ${most === 1 ? 'patch by name counts' : `${most} patches by name count`}; left out: ${names}.`;
    draft.notes.push(note);
    say(note);
  }
  if (all.length === 0) say('The entry offers no repair.');
  return 'passed';
};
