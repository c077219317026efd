import type { Competition } from '../../../src-main/competition/competition.ts';
import { readBoard, testsOf } from '../../../src-main/workflows/rebuttal/board.ts';
import { checkRebuttals } from '../../../src-main/workflows/rebuttal/check.ts';
import { decisionsOnTests, type TestAction } from '../../../src-main/workflows/rebuttal/curate.ts';
import { DOUBLE, teamFiles } from '../../support/competitions/competitions.ts';

export const HOST = { runner: 'host', jobs: 4 } as const;
export const SIGNED = { who: 'Tester', why: 'For the test.' };

/** `unsigned` is wrong below zero, and `square` fails the private test. */
export const TEAMS = teamFiles('double', {
  right: DOUBLE.fix('echo $((n + n))'),
  unsigned: DOUBLE.fix('echo $((${n#-} * 2))'),
  square: DOUBLE.fix('echo $((n * n))'),
});

export async function rule(competition: Competition, action: TestAction, ...ids: string[]) {
  return competition.decide(decisionsOnTests(await readBoard(competition), action, ids), SIGNED);
}

/** For each test: its status, whom it kills and its flags. Few tests here bother to give a reason, so that flag is left out. */
export async function checked(competition: Competition, request: Parameters<typeof checkRebuttals>[1] = HOST) {
  const { cases, faults } = await checkRebuttals(competition, request);
  if (faults.length > 0) throw new Error(JSON.stringify(faults));
  return Object.fromEntries(
    testsOf({ cases }).map(({ id, status, kills, flags }) => [
      id,
      [
        status,
        ...kills.map(({ team }) => team),
        ...flags.flatMap(({ code }) => (code === 'no-reason' ? [] : `(${code})`)),
      ].join(' '),
    ]),
  );
}
