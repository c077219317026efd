import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readBoard, testsOf } from '../../src-main/workflows/rebuttal/board.ts';
import { makePacket } from '../../src-main/workflows/rebuttal/packet/packet.ts';
import { tryDrafts } from '../../src-main/workflows/rebuttal/packet/try-drafts.ts';
import { writePacket } from '../../src-main/workflows/rebuttal/packet/write-packet.ts';
import { competitionOf, DOUBLE, openCompetition, under } from '../support/competitions/competitions.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { checked, HOST, TEAMS } from '../workflows/rebuttal/support.ts';

const tap = (name: string, n: number, answer: number) =>
  `test "$(echo ${n} | sh double.sh)" = ${answer} || printf 'not '; echo 'ok - ${name}'\n`;
const NEGATIVE = tap('negative', -3, -6);

test("in the case's own folder a proposal answers only for what it adds, also on a packet", async () => {
  const suite = { command: 'for file in "$PATCHCOURT_TESTS"/*.t; do sh "$file"; done', folder: 't' };
  const competition = competitionOf({
    ...DOUBLE.files('double', { suite }),
    ...under('cases/double', {
      'source/t/broken.t': tap('broken', 1, 99),
      'source/t/basic.t': tap('outdated', 2, 2),
      'source/t/zero.t': tap('zero', 0, 0),
      'tests/public/basic.t': tap('basic', 2, 4),
    }),
    ...TEAMS,
    ...under('rebuttals/square/double', {
      'negative.t': NEGATIVE,
      'notes.txt': 'No test at all.',
      'wrong.t': tap('wrong', -3, 6),
      'basic.t': tap('basic', -4, -8),
      'zero.t': tap('zero', -5, -10),
    }),
  });
  await competition.runs.start(HOST);
  expect(await checked(competition)).toEqual({
    'square/double/basic': 'valid unsigned',
    'square/double/negative': 'valid unsigned',
    'square/double/notes': 'valid (kills-nothing)',
    'square/double/wrong': 'fails-reference',
    'square/double/zero': 'valid unsigned (reads-source)',
  });
  const notes = testsOf(await readBoard(competition)).find(({ name }) => name === 'notes');
  expect(notes.flags[0].message).toContain('reports no new test');

  const folder = scratchFolder({ 'negative.t': NEGATIVE });
  await writePacket(competition.blobs, (await makePacket(competition, {})).files, join(folder, 'packet'));
  const request = { ...HOST, case: 'double', paths: [join(folder, 'negative.t')] };
  const [{ patches }] = await tryDrafts(openCompetition(join(folder, 'packet')), request);
  expect(patches.map(({ status }) => status).sort()).toEqual(['failed', 'passed']);
});

test("a suite's time is the judge's own figure, and its data is searched for readers of the source", async () => {
  const suite = { command: 'for file in "$PATCHCOURT_TESTS"/*.t; do sh "$file"; done' };
  const competition = competitionOf({
    ...DOUBLE.files('double', { suite, limits: { suite_seconds: 1.5 } }),
    'cases/double/tests/public/basic.t': tap('basic', 2, 4),
    ...TEAMS,
    'rebuttals/square/double/slow.t': `sleep 0.8; ${NEGATIVE}`,
    'rebuttals/unsigned/double/sly.sh': '. "$(dirname "$0")/data/helper"\n',
    'rebuttals/unsigned/double/data/helper': '! grep -q "n + n" double.sh\n',
  });
  await competition.runs.start(HOST);
  expect(await checked(competition)).toEqual({
    'square/double/slow': 'valid unsigned (near-limit)',
    'unsigned/double/sly': 'valid right (reads-source)',
  });
});
