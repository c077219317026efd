export { maskingErrors, showError, showItem, showPreview, showTeams, withTeamView, type TeamView } from './blind.ts';
export { groupFailures, type FailureGroup, type GroupedBuild } from './failures/failure-groups.ts';
export { INBOX_PARTS, viewInbox, viewStaged, type InboxPart, type InboxView, type StagedView } from './inbox-view.ts';
export { countOpenItems, findItems, inboxOf } from './inbox/inbox.ts';
export {
  isUndecided,
  type AppealItem,
  type Exhibit,
  type FaultItem,
  type FindingItem,
  type Item,
  type ItemState,
  type Match,
  type Ruling,
  type SimilarityItem,
  type WeaknessItem,
} from './inbox/item.ts';
export { nameWeaknesses, selectWeaknesses, testsBehind, type NamedWeakness } from './inbox/weakness-items.ts';
export { writeJournalFile } from './journal/journal-file.ts';
export { viewJournal, type JournalRow, type JournalView } from './journal/journal-rows.ts';
export { planMerge, readMerge, SIDES, viewMerge, type MergeView, type Side } from './journal/merge.ts';
export { planUndo, planUndoOfItems } from './journal/undo.ts';
export { hasUnsettledReruns, planRejudge, stagedResults, type RunVerdict, type StagedResult } from './rejudge.ts';
export { rerunResults, type RerunRequest } from './rerun.ts';
export { planDisqualification, planRuling, planVoid } from './rulings.ts';
