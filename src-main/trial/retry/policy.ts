import type { RetryCause } from '../../model/index.ts';

interface Rule {
  /** The most tries that may end for this cause, the last one included. */
  tries: number;
  /** Who answers if the last try ends so too: `organizer` makes it an organizer fault, and with `code` it stands. */
  blame: 'organizer' | 'code';
  /** A void try says nothing about the code. Any other that ends unlike the last is a changed verdict. */
  isVoid: boolean;
  /** The organizer's side may have caused it. If a later try ends otherwise, an organizer looks, under any rules. */
  isInDoubt?: true;
  /** The next try has the engine to itself. */
  goesAlone?: true;
  /** The wait before each further try. */
  waitMs?: number[];
}

/** Every reason for which work is done again. It is the same for every team, and docs/explanations/reliability.md shows it. */
export const RETRY_POLICY: Record<RetryCause, Rule> = {
  // The engine, the disk or a provider failed.
  'organizer-fault': { tries: 3, blame: 'organizer', isVoid: true, waitMs: [250, 2000] },
  // Code ran past its limit without the CPU that it was promised.
  starved: { tries: 2, blame: 'organizer', isVoid: true, goesAlone: true },
  // The same for one test, which first runs again in its sandbox, for long enough to make up for the load.
  'starved-test': { tries: 4, blame: 'organizer', isVoid: true },
  // Code failed without its CPU, perhaps by a time limit of its own. It may as well be flaky, so the try is not void.
  'starved-failure': { tries: 2, blame: 'code', isVoid: false, isInDoubt: true, goesAlone: true },
  // Code ran past its limit, and the kernel's counters could not be read.
  unmeasured: { tries: 2, blame: 'code', isVoid: true, goesAlone: true },
  // The judge was suspended, or its machine slept, during work that then timed out or was timed.
  pause: { tries: 3, blame: 'organizer', isVoid: true },
  // The same, but the work failed otherwise: by a time limit of its own, or because it is flaky.
  'failed-in-pause': { tries: 3, blame: 'organizer', isVoid: false, isInDoubt: true },
  // A sandbox was killed and its engine does not say by whom. An entry must not be able to make that a fault.
  'unexplained-kill': { tries: 3, blame: 'code', isVoid: true },
  // A patch passed, but only the compiler cache may have kept its build within the limit.
  'slow-without-cache': { tries: 2, blame: 'code', isVoid: true },
  'test-timeout': { tries: 2, blame: 'code', isVoid: false },
  // The same, but no counters were read during the first try.
  'unmeasured-test': { tries: 2, blame: 'code', isVoid: false, isInDoubt: true },
  // A patch failed in a way that the compiler cache could have caused. The next try has no cache.
  'compiler-cache': { tries: 2, blame: 'code', isVoid: false, isInDoubt: true },
  // A build with native compilers crashed or ran out of room. The next try is wholly emulated.
  'native-compilers': { tries: 2, blame: 'code', isVoid: false, isInDoubt: true },
  // A failed build's log has the words of a crash of the emulator, which anyone can print.
  'emulator-crash': { tries: 3, blame: 'code', isVoid: false, isInDoubt: true },
  // A tree that has built before fails to build, between two tests or for an adversarial test.
  rebuild: { tries: 3, blame: 'code', isVoid: false, isInDoubt: true },
  // A file changed while tests ran together, so they run again one at a time.
  'changed-files': { tries: 2, blame: 'code', isVoid: true },
  // One of those tests had a clean start both times, and failed only the first time.
  'retraced-test': { tries: 2, blame: 'code', isVoid: false },
  // The same, but it failed only the second time. Its first run is the result, and this try came after it.
  'failed-retrace': { tries: 2, blame: 'code', isVoid: false },
  // A test's changes could not be undone, so the tree is built again for the next test.
  'unrestorable-files': { tries: 2, blame: 'code', isVoid: true },
  // One of several adversarial inputs broke a limit of their sandbox, so each gets a sandbox of its own.
  'disturbed-sandbox': { tries: 2, blame: 'code', isVoid: true },
  // An adversarial input failed in a sandbox that other teams' inputs had used.
  'shared-sandbox': { tries: 2, blame: 'code', isVoid: false, isInDoubt: true },
  // An entry's own image fails where the managed image works.
  'own-image': { tries: 2, blame: 'code', isVoid: true },
  // The provider has no room for an agent's call, or fails the gateway's own control request too.
  'model-trouble': { tries: Infinity, blame: 'organizer', isVoid: true },
  // The provider calls an agent's request wrong, refuses it, or fails on it, while the control request passes each time.
  'model-malformed': { tries: 1, blame: 'code', isVoid: true },
  'model-refused': { tries: 3, blame: 'code', isVoid: true },
  'model-unclear': { tries: 5, blame: 'code', isVoid: true },
};

/**
 * The waits between the tries of a call to a model double, and the tries end when the waits add up to the total. That is
 * long enough for a limit that is counted by the minute to lift twice.
 */
export const MODEL_WAIT_SECONDS = { first: 0.25, longest: 30, total: 120 };
