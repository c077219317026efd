/** Why work is tried again. The table in trial/retry/policy.ts gives each cause its tries and its blame. */
export type RetryCause =
  | 'organizer-fault'
  | 'starved'
  | 'starved-test'
  | 'unmeasured'
  | 'pause'
  | 'unexplained-kill'
  | 'slow-without-cache'
  | 'test-timeout'
  | 'compiler-cache'
  | 'emulator-crash'
  | 'rebuild'
  | 'own-image';
