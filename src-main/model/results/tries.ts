/** Why work is tried again. The table in trial/retry/policy.ts gives each cause its tries and its blame. */
export type RetryCause =
  | 'organizer-fault'
  | 'starved'
  | 'starved-test'
  | 'starved-failure'
  | 'unmeasured'
  | 'pause'
  | 'failed-in-pause'
  | 'unexplained-kill'
  | 'slow-without-cache'
  | 'slow-under-emulation'
  | 'test-timeout'
  | 'compiler-cache'
  | 'native-compilers'
  | 'emulator-crash'
  | 'rebuild'
  | 'unmeasured-test'
  | 'changed-files'
  | 'retraced-test'
  | 'failed-retrace'
  | 'unrestorable-files'
  | 'disturbed-sandbox'
  | 'shared-sandbox'
  | 'own-image'
  | 'model-trouble'
  | 'model-malformed'
  | 'model-refused'
  | 'model-unclear';

/**
 * Of tries in their order, those for whose failure only the code can be to blame. A try that is in doubt may hold the
 * tries before it: a test that hangs because of the compiler cache is first stored as a time-out.
 */
export function triesBeyondDoubt<Try extends { isVoid: boolean; isInDoubt?: true }>(tries: readonly Try[]): Try[] {
  return tries.slice(tries.findLastIndex(({ isInDoubt }) => isInDoubt) + 1).filter(({ isVoid }) => !isVoid);
}
