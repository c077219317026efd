import type { TestKindName } from '../../model/index.ts';

/** How the driver runs one kind of test. */
export interface Driving {
  /** The branch of driver.sh that runs it. */
  mode: 'io' | 'script' | 'suite';
  /** A suite's tests run by rising turn, so that those of one kind follow each other. */
  turn: number;
  /** Where in the driver's archive the step's content goes. `at` is the step's place in its batch. */
  placeContent: ((command: string, at: number) => { path: string; executable: boolean }) | null;
  /** The folder of the driver's archive that gets the suite's other files. */
  fixturesFolder: 'files' | 'suite' | null;
  /**
   * `batched`: each step starts from the built files, which are looked at once for a whole batch. `alone`: the same, with
   * one step to a batch. `shared`: only a suite's first step does, and the others find what it left.
   */
  files: 'batched' | 'alone' | 'shared';
  fitsQuickRound: boolean;
  /** Such tests often set short time limits of their own, so their CPU is watched from the start. */
  hasOwnTimers: boolean;
}

const DRIVING: Record<TestKindName, Driving> = {
  io: {
    mode: 'io',
    turn: 1,
    placeContent: (_, at) => ({ path: `in/${at}`, executable: false }),
    fixturesFolder: null,
    files: 'batched',
    fitsQuickRound: true,
    hasOwnTimers: false,
  },
  script: {
    mode: 'script',
    turn: 2,
    placeContent: (command) => ({ path: `files/${command}`, executable: true }),
    fixturesFolder: 'files',
    files: 'shared',
    fitsQuickRound: false,
    hasOwnTimers: true,
  },
  suite: {
    mode: 'suite',
    turn: 3,
    placeContent: null,
    fixturesFolder: 'suite',
    files: 'alone',
    fitsQuickRound: false,
    hasOwnTimers: true,
  },
};

export function drivingOf({ kind }: { kind: TestKindName }): Driving {
  return DRIVING[kind];
}
