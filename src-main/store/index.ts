export { backUp, streamBackup } from './backup/back-up.ts';
export { restore } from './backup/restore.ts';
export { BlobStore } from './blob-store.ts';
export { collectGarbage, type Collected } from './collect-garbage.ts';
export { digestOfStore } from './digest.ts';
export { withFreezeLock, type Waiting } from './freeze-locks.ts';
export { takeJudgeLock } from './judge-lock.ts';
export { STATE_FOLDER, Store } from './store.ts';
export type { StoredAdversarialResult } from './tables/adversarial-results.ts';
