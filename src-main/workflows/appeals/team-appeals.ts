import { maskSecretTests, type Competition } from '../../competition/index.ts';
import { nameMask } from '../../lib/index.ts';
import { appealsOf, namesOfTeams, type Appeal, type Remedy, type Snapshot } from '../../model/index.ts';
import { casesKnownTo } from './release.ts';

const WITHHELD = '[withheld]';

/** An appeal as its team may read it. */
export interface TeamAppeal extends Pick<Appeal, 'id' | 'about' | 'received' | 'reason' | 'state'> {
  /** Null for an appeal with no case, and for a case that the team may not know. */
  case: string | null;
  answer: { when: string; reason: string; remedies: Remedy['means'][] } | null;
}

export const REMEDY_WORDS: Record<Remedy['means'], string> = {
  rejudge: 'The result was judged again.',
  overrule: 'A ruling was changed.',
  void: 'The case was voided for all teams.',
  amend: 'The final was amended.',
};

/** Hides other teams, their members, and the cases that the team may not know. */
function maskForTeam(snapshot: Snapshot, team: string): (text: string) => string {
  const known = casesKnownTo(snapshot, team);
  const own = new Set(namesOfTeams(snapshot.teams.filter(({ id }) => id === team)));
  const others = namesOfTeams(snapshot.teams).filter((name) => !own.has(name));
  const unknown = snapshot.cases.map(({ id }) => id).filter((id) => !known.has(id));
  const maskCases = nameMask(unknown, { matching: 'exact', mask: WITHHELD });
  const maskTeams = nameMask(others, { mask: WITHHELD });
  return (text) => maskTeams(maskCases(text));
}

/** Oldest first. The team's own words are not masked, since a mask would confirm a guessed name. */
export async function listTeamAppeals(competition: Competition, team: string): Promise<TeamAppeal[]> {
  const [snapshot, { cases }] = [await competition.snapshot(), await competition.roster()];
  const appeals = appealsOf(snapshot.journal).filter((appeal) => appeal.team === team);
  if (appeals.length === 0) return [];
  const [known, mask] = [casesKnownTo(snapshot, team), maskForTeam(snapshot, team)];
  const maskTests = (text: string, contested: string | null): string =>
    maskSecretTests(
      competition.store,
      text,
      { cases, about: contested === null ? [] : [contested], teams: [team] },
      WITHHELD,
    );
  return appeals.map(({ id, case: caseId, about, received, reason, state, answer }) => ({
    id,
    case: caseId !== null && known.has(caseId) ? caseId : null,
    about,
    received,
    reason,
    state,
    answer: answer && {
      when: answer.when,
      reason: mask(maskTests(answer.why, caseId)),
      remedies: [...new Set(answer.decision.remedies.map(({ means }) => means))],
    },
  }));
}

/** The letter to the team: a receipt while the appeal is open, and then the answer. */
export function appealText({ id, case: caseId, about, received, reason, state, answer }: TeamAppeal): string {
  const quote = (text: string): string[] => text.split(/\r?\n/).map((line) => `  ${line}`);
  const waiting = state === 'open' ? 'It waits for an answer.' : 'The organizers recorded it as withdrawn.';
  return [
    `Appeal ${id}: ${state}`,
    `It contests a ${about}${caseId === null ? '' : ` (${caseId})`}, and was received at ${received}.`,
    ...quote(reason),
    '',
    ...(answer === null
      ? [waiting]
      : [
          [`It was ${state} at ${answer.when}.`, ...answer.remedies.map((means) => REMEDY_WORDS[means])].join(' '),
          ...quote(answer.reason),
        ]),
    '',
  ].join('\n');
}
