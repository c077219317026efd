export { earlyFreezeWarning, viewFreeze, type FreezeView } from './freeze-view.ts';
export { amend, freeze } from './freeze.ts';
export { rankHistory, type HistoryPoint } from './rank-history.ts';
