export { addAppeal, appealSchema, type AppealRequest } from './add-appeal.ts';
export { areOutcomesReleased, hiddenOutcomesOf, planRelease, type HiddenOutcome } from './release.ts';
export { appealText, listTeamAppeals, type TeamAppeal } from './team-appeals.ts';
