import { snapshotOf, type Play } from '../support/competitions/snapshots.ts';

const PLAYS = ['passes', 'private-fails', 'passes', 'public-fails', 'build-fails', 'refused', 'passes'] as const;
const NAMES = [
  'Laboratoire de génie logiciel et de réparation automatique de l’Université du Nord',
  'W'.repeat(70),
  '[star] *50%_$x^2 #{~} <b>&amp;\u0001',
  'a-very-long-name--with-hyphens_and_underscores/and/slashes'.repeat(2),
];

/** Far more than a page holds: many teams with long names, ties, many tags, and many void cases. */
export function crowdedSnapshot(scoring: string, teamCount: number, caseCount: number) {
  const play = (team: number, at: number): Play => ({
    patches: (team + at) % 11 === 0 ? [] : [PLAYS[(team * at + (team >> 1) + at) % PLAYS.length]],
    usage: { tokens: 1e7 * team, costUsd: team * 1.37, agentSeconds: 900 - team, responseSeconds: team % 3 },
  });
  const cases = Array.from({ length: caseCount }, (_, at) => ({
    tags: [`tag-${at % 14}`, ...(at % 5 === 0 ? ['AN_UNREASONABLY_LONG_TAG_WITH_NO_SPACE_IN_IT'] : [])],
    passesAsItStands: at % 4 === 3,
  }));
  const plays = Array.from({ length: teamCount }, (_, team) => [`t${team}`, cases.map((_, at) => play(team, at))]);
  const snapshot = snapshotOf(
    { scoring, group: 'Functional errors', name: NAMES[0] },
    Object.fromEntries(plays),
    cases,
  );
  for (const [at, name] of NAMES.entries()) snapshot.teams[at].name = name;
  return snapshot;
}
