import { reviewerName, type ActingReviewer, type Competition } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import type { Decision, JournalEntry } from '../../model/index.ts';
import { concerns } from './interest.ts';
import { teamsOf, type Juror } from './jurors.ts';
import { checkNothingUnseen } from './unseen.ts';

interface Caller {
  /** Null for the organizer. */
  juror: Juror | null;
  /** False once the address is withdrawn, which may happen while a request is under way. */
  isAdmitted: () => boolean;
  /** How many entries the journal had when the caller's view was made. */
  seen: number;
}

const LEAVE_IT = 'Leave it to another reviewer. From a selection of several, take out what concerns your team.';

const ORGANIZERS_KINDS = new Set<Decision['kind']>([
  'freeze',
  'amend',
  'outcomes-release',
  'rebuttal-release',
  'select-entry',
]);

/** What only the organizer may do, only the organizer may undo or bring back. */
function isOrganizers(journal: readonly JournalEntry[], decision: Decision): boolean {
  if (decision.kind !== 'undo') return ORGANIZERS_KINDS.has(decision.kind);
  const undone = journal.find(({ id }) => id === decision.entry);
  return undone !== undefined && isOrganizers(journal, undone.decision);
}

/** The checks on one caller's decisions and reruns. */
export async function actingFor(
  competition: Competition,
  { juror, isAdmitted, seen }: Caller,
): Promise<ActingReviewer> {
  const { store } = competition;
  if (juror === null)
    return {
      checkDecisions: (decisions) => checkNothingUnseen(store.journal.all(), decisions, { name: reviewerName(), seen }),
    };

  const roster = await competition.roster();
  const [{ name }, teams] = [juror, teamsOf(roster, juror)];
  const checkMayAct = (): void => {
    if (juror.readOnly || !isAdmitted()) throw new InputError('This address cannot decide.', 'Ask the organizer.');
  };
  return {
    name,
    checkDecisions(decisions) {
      checkMayAct();
      const journal = store.journal.all();
      if (decisions.some((decision) => isOrganizers(journal, decision)))
        throw new InputError(
          "Only the organizer can undo a freeze, an amendment, a release or a team's choice of version.",
          'Ask the organizer.',
        );
      if (teams.some((team) => decisions.some((decision) => concerns(store, roster, team, decision))))
        throw new InputError('This concerns your own team, so you cannot decide it.', LEAVE_IT);
      checkNothingUnseen(journal, decisions, { name, seen });
    },
    checkRun({ pairs, runner }) {
      checkMayAct();
      if (pairs === undefined) throw new InputError('Only the organizer starts a whole run.', 'Rejudge in Triage.');
      if (pairs.some(({ team }) => teams.includes(team)))
        throw new InputError("This would judge your own team's result again.", LEAVE_IT);
      const ranOnHost = (pair: { team: string; case: string }): boolean =>
        store.attempts.selectedFor(pair.team, pair.case)?.facts.venue?.runner === 'host';
      if (runner === 'host' && !pairs.every(ranOnHost))
        throw new InputError('Only the organizer may run entries with no isolation.', 'Ask them to mend the engine.');
    },
  };
}
