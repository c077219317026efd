export { showError, showItem, showPreview, showTeams, teamViewOf, type TeamView } from './blind.ts';
export { countOpenFindingsAndFaults, findItems, inboxOf } from './inbox/inbox.ts';
export {
  isUndecided,
  type Exhibit,
  type FaultItem,
  type FindingItem,
  type Item,
  type ItemState,
  type Match,
  type Ruling,
  type SimilarityItem,
} from './inbox/item.ts';
export { readJournalFile, writeJournalFile } from './journal/journal-file.ts';
export { viewJournal, type JournalRow, type JournalView } from './journal/journal-rows.ts';
export {
  compareJournals,
  planMerge,
  SIDES,
  viewMerge,
  type Merge,
  type MergeView,
  type Side,
} from './journal/merge.ts';
export { planUndo } from './journal/undo.ts';
export { pairsBehind, planRejudge, stagedResults, stageReruns, type RunVerdict, type StagedResult } from './rejudge.ts';
export { planDisqualification, planRuling, planVoid } from './rulings.ts';
