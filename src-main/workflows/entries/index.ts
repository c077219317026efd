export { addEntry } from './add-entry.ts';
export { zipAllFeedback } from './all-feedback.ts';
export { feedbackText } from './feedback-text.ts';
export { makeFeedback } from './feedback.ts';
export { addVersion, listVersions, selectVersion, type VersionRow } from './intake.ts';
export { checkMayExport } from './visibility.ts';
