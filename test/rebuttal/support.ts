import type { Court } from '../../src-main/court/court.ts';
import { readBoard, testsOf } from '../../src-main/rebuttal/board.ts';
import { checkRebuttals } from '../../src-main/rebuttal/check.ts';
import { decisionsOnTests, type TestAction } from '../../src-main/rebuttal/curate.ts';
import { DOUBLE, teamFiles } from '../support/competitions.ts';

export const HOST = { runner: 'host', jobs: 4 } as const;
export const SIGNED = { who: 'Tester', why: 'For the test.' };

/** `unsigned` is wrong below zero, and `square` fails the private test. */
export const TEAMS = teamFiles('double', {
  right: DOUBLE.fix('echo $((n + n))'),
  unsigned: DOUBLE.fix('echo $((${n#-} * 2))'),
  square: DOUBLE.fix('echo $((n * n))'),
});

export async function rule(court: Court, action: TestAction, ...ids: string[]) {
  return court.decide(decisionsOnTests(await readBoard(court), action, ids), SIGNED);
}

/** For each test: its status, whom it kills and its flags. */
export async function checked(court: Court, request: Parameters<typeof checkRebuttals>[1] = HOST) {
  const { cases, faults } = await checkRebuttals(court, request);
  if (faults.length > 0) throw new Error(JSON.stringify(faults));
  return Object.fromEntries(
    testsOf({ cases }).map(({ id, status, kills, flags }) => [
      id,
      [status, ...kills.map(({ team }) => team), ...flags.map(({ code }) => `(${code})`)].join(' '),
    ]),
  );
}
