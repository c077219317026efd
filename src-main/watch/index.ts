export type { WatchEvent } from './watch-log.ts';
export { DEFAULT_SETTLE_SECONDS, watch } from './watcher.ts';
