export { addAppeal, appealSchema, type AppealRequest } from './add-appeal.ts';
export { findAppeal, planAnswer, type AppealRuling } from './answer.ts';
export {
  areEntriesFixed,
  areOutcomesReleased,
  casesKnownTo,
  hiddenOutcomesOf,
  planRelease,
  type HiddenOutcome,
} from './release.ts';
export { findRemedies } from './remedies.ts';
export { appealText, listTeamAppeals, REMEDY_WORDS } from './team-appeals.ts';
