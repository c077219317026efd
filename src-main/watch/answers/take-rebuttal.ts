import { InputError, plural } from '../../lib/index.ts';
import { hasRebuttal } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import { addSubmission } from '../../workflows/rebuttal/index.ts';
import { quoted } from '../inbox/walk.ts';
import { requireTeam, type Take } from './take.ts';

const MOST_NAMED = 50;

/** A hidden case that the team may not know is treated as no case, so that a guessed name is not confirmed. */
export const takeRebuttal: Take = async (taking) => {
  const { competition, snapshot, known, path } = taking;
  const team = requireTeam(taking);
  const { closedTracks } = standingRulings(snapshot);
  const tracks = snapshot.rules.tracks.filter((track) => hasRebuttal(track) && !closedTracks.has(track.id));
  if (tracks.length === 0) throw new InputError('No rebuttal is open.', 'No test can be added now.');
  const open = snapshot.cases.filter(({ id, track }) => known.has(id) && tracks.some((each) => each.id === track));
  const { leftOut } = await addSubmission(competition, team, path, new Set(open.map(({ id }) => id)));
  return [
    `The organizers have ${leftOut.length === 0 ? 'its tests' : 'the rest of its files'}, and will check and decide each test.`,
    ...(leftOut.length === 0 ? [] : [`Left out: ${plural(leftOut.length, 'file')}.`]),
    ...leftOut.slice(0, MOST_NAMED).map((file) => `  ${quoted(file.path)}: ${file.cause}`),
  ];
};
