import { InputError } from '../../lib/index.ts';
import type { Snapshot } from '../../model/index.ts';
import { placeTeams, type TieRound } from '../ranking/places.ts';
import { scoresheets, type RankOptions } from '../ranking/scoresheet.ts';

/** The rounds that placed a team among the teams with its score, with each team's figure on each case. */
export function tieRounds(snapshot: Snapshot, options: RankOptions & { track: string; team: string }): TieRound[] {
  const sheet = scoresheets(snapshot, options).find(({ track }) => track.id === options.track);
  const placing = sheet && placeTeams(sheet.track, sheet.teams).find((each) => each.contender.team.id === options.team);
  if (!placing?.tie)
    throw new InputError(`${options.team} is in no tie on the track ${options.track}.`, 'Look at the ranking again.');
  return placing.rounds;
}
