import { appealsOf, type Decision, type Roster } from '../../model/index.ts';
import type { Store } from '../../store/index.ts';

/**
 * Whether a decision concerns a team: it is about the team, its patch, its result or its appeal, or about a case or a
 * track on which it competes. A ruling on another team's patch does not. A kind that is not listed here concerns every team.
 */
export function concerns(store: Store, roster: Roster, team: string, decision: Decision): boolean {
  const tracks = roster.entries.find((entry) => entry.team === team)?.tracks ?? [];
  const competesOn = (caseId: string): boolean => {
    const track = roster.cases.find(({ id }) => id === caseId)?.settings.track;
    return track === undefined || tracks.includes(track);
  };
  switch (decision.kind) {
    case 'finding':
      return store.attempts
        .history(team, decision.case)
        .some(({ facts }) => facts.patches.some(({ applied }) => applied?.change === decision.change));
    case 'weakness':
    case 'void-case':
    case 'rebuttal-test':
      return competesOn(decision.case);
    case 'rebuttal-close':
      return tracks.includes(decision.track);
    case 'similarity':
      return decision.teams.includes(team);
    case 'disqualify':
    case 'select-entry':
      return decision.team === team;
    case 'rejudge':
      return decision.attempts.some((id) => (store.attempts.byId(id)?.team ?? team) === team);
    case 'appeal':
    case 'appeal-answer': {
      if (decision.team === team) return true;
      const appeal =
        decision.kind === 'appeal'
          ? { about: decision.about, case: decision.onCase }
          : appealsOf(store.journal.all()).find(({ key }) => key === decision.appeal);
      // Another team's appeal against a case or a ruling may aim at this team's result too.
      return appeal === undefined || (appeal.about !== 'verdict' && appeal.case !== null && competesOn(appeal.case));
    }
    case 'undo': {
      const undone = store.journal.all().find(({ id }) => id === decision.entry);
      return undone === undefined || concerns(store, roster, team, undone.decision);
    }
    default:
      return true;
  }
}
