import { expect, test } from 'vitest';
import { addTypedTest } from '../../../src-main/workflows/rebuttal/proposals/intake.ts';
import { competitionOf, DOUBLE, teamFiles, under, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { writeFiles } from '../../support/files/scratch.ts';
import { checked, HOST, rule, TEAMS } from './support.ts';

test('an input keeps its CRLF and its byte-order mark, and is flagged', async () => {
  const competition = competitionOf({
    ...DOUBLE.files(),
    'cases/double/reference.diff': DOUBLE.fix('echo $(($(echo $n | tr -cd 0-9) * 2))'),
    ...teamFiles('double', {
      right: DOUBLE.fix('echo $((2 * $(echo $n | tr -cd 0-9)))'),
      strict: DOUBLE.fix('expr "$n" + "$n"'),
    }),
    ...under('rebuttals/right/double', { 'crlf.in': '3\r\n', 'crlf.out': '6\r\n', 'mark.in': '\ufeff4\n' }),
  });
  const typed = { team: 'right', case: 'double', name: 'typed', kind: 'io', expected: null, reason: '' } as const;
  await addTypedTest(competition, { ...typed, content: '6\r\n' });
  await competition.runs.start(HOST);
  expect(Object.values(await checked(competition))).toEqual(Array(3).fill('valid strict (input-bytes)'));
});

test('a ruling on an input that was read without its CRLF stays in force', async () => {
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...TEAMS,
    ...under('rebuttals/square/double', { 'a.in': '-3\n', 'b.in': '-4\n' }),
  });
  await competition.runs.start(HOST);
  await checked(competition);
  await rule(competition, 'accept', 'square/double/a');
  await rule(competition, 'reject', 'square/double/b');
  writeFiles(competition.folder, under('rebuttals/square/double', { 'a.in': '-3\r\n', 'b.in': '-4\r\n' }));
  const standing = 'valid unsigned (input-bytes)';
  expect(await checked(competition)).toEqual({ 'square/double/a': standing, 'square/double/b': standing });
  expect((await verdictsByTeam(competition)).unsigned).toBe('correct');
});
