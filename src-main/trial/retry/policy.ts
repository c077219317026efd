import type { RetryCause } from '../../model/index.ts';

interface Rule {
  /** What happened, for docs/codes.md. */
  when: string;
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

/** Every reason for which work is done again. It is the same for every team, and docs/codes.md shows it. */
export const RETRY_POLICY: Record<RetryCause, Rule> = {
  'organizer-fault': {
    when: 'The engine, the disk or a provider failed.',
    tries: 3,
    blame: 'organizer',
    isVoid: true,
    waitMs: [250, 2000],
  },
  starved: {
    when: 'Code ran past its limit without the CPU that it was promised, so it runs again alone.',
    tries: 2,
    blame: 'organizer',
    isVoid: true,
    goesAlone: true,
  },
  'starved-test': {
    when: 'One test ran past its limit without its CPU, so it first runs again in its sandbox, for longer.',
    tries: 4,
    blame: 'organizer',
    isVoid: true,
  },
  // The code may have a time limit of its own, or may as well be flaky, so the try is not void.
  'starved-failure': {
    when: 'Code failed without its CPU, so it runs again alone, and a second such failure may wait in Triage.',
    tries: 2,
    blame: 'code',
    isVoid: false,
    isInDoubt: true,
    goesAlone: true,
  },
  unmeasured: {
    when: "Code ran past its limit and the kernel's counters could not be read, so it runs again alone.",
    tries: 2,
    blame: 'code',
    isVoid: true,
    goesAlone: true,
  },
  pause: {
    when: 'The judge was suspended or asleep for 3 s or more, during work that then timed out or was timed.',
    tries: 3,
    blame: 'organizer',
    isVoid: true,
  },
  // The code may have a time limit of its own, or may as well be flaky, so the try is not void.
  'failed-in-pause': {
    when: 'The judge was suspended or asleep during a build or a test that then failed other than by a time-out.',
    tries: 3,
    blame: 'organizer',
    isVoid: false,
    isInDoubt: true,
  },
  // An entry must not be able to turn a kill into an organizer fault.
  'unexplained-kill': {
    when: 'A sandbox was killed, and its engine does not say why.',
    tries: 3,
    blame: 'code',
    isVoid: true,
  },
  'slow-without-cache': {
    when: 'A patch passed, but its build might be too slow without the compiler cache.',
    tries: 2,
    blame: 'code',
    isVoid: true,
  },
  'slow-under-emulation': {
    when: "A build for an adversarial test ran past its limit under emulation, so the next try has the case's native compilers.",
    tries: 2,
    blame: 'code',
    isVoid: true,
  },
  'test-timeout': { when: 'A test timed out although it had its CPU.', tries: 2, blame: 'code', isVoid: false },
  'unmeasured-test': {
    when: "A test timed out, and the kernel's counters were not read.",
    tries: 2,
    blame: 'code',
    isVoid: false,
    isInDoubt: true,
  },
  'compiler-cache': {
    when: 'A patch failed in a way that the compiler cache could cause, so the next try has no cache.',
    tries: 2,
    blame: 'code',
    isVoid: false,
    isInDoubt: true,
  },
  'native-compilers': {
    when: 'A build with native compilers crashed or ran out of room, so the next try is wholly emulated.',
    tries: 2,
    blame: 'code',
    isVoid: false,
    isInDoubt: true,
  },
  // Anyone can print the words of a crash.
  'emulator-crash': {
    when: "A failed build's log tells of a crash of QEMU, which is an organizer fault only if the reference fails too.",
    tries: 3,
    blame: 'code',
    isVoid: false,
    isInDoubt: true,
  },
  rebuild: {
    when: 'A tree that has built before fails to build, between two tests or for an adversarial test.',
    tries: 3,
    blame: 'code',
    isVoid: false,
    isInDoubt: true,
  },
  'changed-files': {
    when: 'A file changed while tests ran together, so they run again one at a time.',
    tries: 2,
    blame: 'code',
    isVoid: true,
  },
  'retraced-test': {
    when: 'A test that ran again for `changed-files` started clean both times, and failed only the first time.',
    tries: 2,
    blame: 'code',
    isVoid: false,
  },
  'failed-retrace': {
    when: 'A test that ran again for `changed-files` failed or hit a limit only the second time, so its first run is the result and `keep-first` ignores the second.',
    tries: 2,
    blame: 'code',
    isVoid: false,
  },
  'unrestorable-files': {
    when: "A test's changes could not be undone, so the tree is built again for the next test.",
    tries: 2,
    blame: 'code',
    isVoid: true,
  },
  'disturbed-sandbox': {
    when: 'One of several adversarial inputs broke a limit of their sandbox, so each gets a sandbox of its own.',
    tries: 2,
    blame: 'code',
    isVoid: true,
  },
  'shared-sandbox': {
    when: "An adversarial input failed in a sandbox that other teams' inputs had used, so it gets a sandbox of its own.",
    tries: 2,
    blame: 'code',
    isVoid: false,
    isInDoubt: true,
  },
  'own-image': {
    when: "An entry's own image fails where the managed image works.",
    tries: 2,
    blame: 'code',
    isVoid: true,
  },
  'model-trouble': {
    when: "The provider has no room for an agent's call, or fails the gateway's own control request too.",
    tries: Infinity,
    blame: 'organizer',
    isVoid: true,
  },
  'model-malformed': {
    when: "The provider calls an agent's request wrong while the control request passes, so the agent gets the error.",
    tries: 1,
    blame: 'code',
    isVoid: true,
  },
  'model-refused': {
    when: "The provider refuses an agent's request while the control request passes, so the agent gets the last error.",
    tries: 3,
    blame: 'code',
    isVoid: true,
  },
  'model-unclear': {
    when: "The provider fails on an agent's request while the control request passes, so the agent gets the last error.",
    tries: 5,
    blame: 'code',
    isVoid: true,
  },
};

/**
 * The waits between the tries of a call to a model double, and the tries end when the waits add up to the total. That is
 * long enough for a limit that is counted by the minute to lift twice.
 */
export const MODEL_WAIT_SECONDS = { first: 0.25, longest: 30, total: 120 };
