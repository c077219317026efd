import { expect, test } from 'vitest';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { generateTests } from '../../../src-main/workflows/cases/generate-tests.ts';
import { testsOf } from '../../../src-main/workflows/rebuttal/board.ts';
import { checkRebuttals } from '../../../src-main/workflows/rebuttal/check.ts';
import { suggestTests } from '../../../src-main/workflows/rebuttal/suggest/suggest.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { competitionOf, DOUBLE, under, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { HOST, rule, TEAMS } from './support.ts';

test('a validator or a checker that fails on one test kills nothing and holds up no other test', async () => {
  const competition = competitionOf({
    ...DOUBLE.files('double', { checker: 'check.sh', validator: 'valid.sh' }),
    'cases/double/check.sh':
      '[ "$(cat "$1") $(cat "$3")" = "-4 8" ] && echo okapi && kill -SEGV $$\ncmp -s "$2" "$3"\n',
    'cases/double/valid.sh': 'read n; [ $n != 7 ] || { echo zebra; kill -SEGV $$; }\n',
    ...TEAMS,
    ...under('rebuttals/square/double', { 'kills.in': '-3\n', 'checker.in': '-4\n', 'validator.in': '7\n' }),
  });
  await competition.runs.start(HOST);
  const { cases, faults } = await checkRebuttals(competition, HOST);
  expect(faults).toEqual([{ case: 'double', message: expect.stringContaining('gave no answer') }]);
  expect(testsOf({ cases }).map(({ name, status, kills }) => [name, status, kills.length])).toEqual([
    ['checker', 'valid', 0],
    ['kills', 'valid', 1],
    ['validator', 'unchecked', 0],
  ]);
  await rule(competition, 'accept', 'square/double/checker');
  expect((await competition.runs.start(HOST)).faults).toHaveLength(1);
  expect((await verdictsByTeam(competition)).unsigned).toBe('organizer-fault checker-failed');
  const item = (await inboxOf(competition)).find(({ kind }) => kind === 'fault');
  expect(item).toMatchObject({ rule: 'checker-failed', state: 'open', teams: ['unsigned'] });
  expect(competition.blobs.read(item.exhibits[0].log).toString()).toContain('okapi');
  const { caveats, rows } = rankSnapshot(await competition.snapshot(), {}).tracks[1];
  const scoreOf = (team: string) => rows.find((row) => row.team === team).score;
  expect(scoreOf('unsigned')).toBeLessThan(scoreOf('right'));
  expect(caveats.map(({ code }) => code)).toContain('awaited-tests');
  await rule(competition, 'undo', 'square/double/checker');
  expect((await verdictsByTeam(competition)).unsigned).toBe('high-quality');
});

test('a validator that cannot start refuses no input of `suggest` or `tests generate`', async () => {
  const competition = competitionOf({
    ...DOUBLE.files('double', { validator: 'valid.sh' }),
    'cases/double/valid.sh': '#!/usr/bin/env no-such-interpreter\n',
    ...TEAMS,
  });
  await competition.runs.start(HOST);
  const { faults } = await suggestTests(competition, { ...HOST, seed: 1, seconds: 60, rounds: 1 });
  expect(faults).toEqual([{ case: 'double', message: expect.stringMatching(/gave no answer.*no-such-interpreter/) }]);
  await expect(
    generateTests(competition, { ...HOST, case: 'double', suite: 'private', inputs: [scratchFolder({ nine: '9\n' })] }),
  ).rejects.toThrow('gave no answer');
});
