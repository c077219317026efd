import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJournalFile, writeJournalFile } from '../../../src-main/workflows/triage/journal/journal-file.ts';
import { startPatchcourt } from '../../support/cli.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { buildCup, judged, rule, standings } from './support.ts';

const CUP = buildCup({ 'night-owls': ['echo doubtful'], constructor: ['true'] });

function triage(verb: string, { folder }, ...args: string[]) {
  return startPatchcourt(['triage', verb, folder, ...args], { PATCHCOURT_HOME: scratchFolder() }).ended;
}

test('two organizers list, decide, merge and undo on the command line', async () => {
  const [ada, bob] = [await judged(CUP), await judged(CUP)];
  const listed = await triage('list', ada, '--blind', '--json');
  expect(listed.stdout).not.toContain('night-owls');
  const [{ id, ...item }] = listed.json();
  expect(item).toMatchObject({ rule: 'doubtful', case: 'c1', stake: 'rank', findings: [{ path: 'make.sh', line: 1 }] });

  expect(await triage('decide', ada, id, 'uphold')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--reason'),
  });
  const preview = await triage('decide', ada, id, '--uphold', '--preview');
  expect(preview.stdout).toMatch(/night-owls +1 -> 2 +1 -> 0[^]*becomes final/);
  expect(ada.store.journal.all()).toEqual([]);
  await triage('decide', bob, id, 'uphold', '--reason', 'It skips the work.', '--by', 'Bob');
  await rule(ada, 'c1', 'clear');

  const file = join(scratchFolder(), 'bob.json');
  await triage('export', bob, '--out', file);
  const refused = await triage('merge', ada, file, '--json');
  expect([refused.status, ada.store.journal.all().length]).toEqual([1, 1]);
  await triage(
    'merge',
    ada,
    file,
    '--theirs',
    refused.json().conflicts[0].id,
    '--reason',
    'Bob is right.',
    '--by',
    'Ada',
  );
  expect(await standings(ada)).toEqual(['final', '1 constructor 1', '2 night-owls 0']);

  await triage('undo', bob, id, '--reason', 'On second thoughts.');
  expect((await standings(bob))[0]).toBe('provisional');

  ada.store.connection.database.exec(
    `DROP TRIGGER journal_is_never_changed; UPDATE journal SET entry = replace(entry, 'skips', 'does')`,
  );
  const journal = await triage('journal', ada, '--json');
  expect([journal.status, journal.json().broken_at]).toEqual([1, 2]);
  expect(journal.json().entries.map(({ who, state }) => `${who} ${state}`)).toEqual([
    'Ada replaced',
    'Bob replaced',
    'Ada stands',
  ]);
});

test('a journal file is read however it was saved, and refused when it was altered', async () => {
  const competition = await judged(CUP);
  const entry = await rule(competition, 'c1', 'clear');
  const text = writeJournalFile(await competition.snapshot());
  const file = join(scratchFolder(), 'journal.json');
  const read = (content, name = 'Test Cup') => (writeFileSync(file, content), readJournalFile(file, name));
  expect(read(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'))).toEqual([entry]);
  expect(() => read(text.replace('clear', 'uphold'))).toThrow('breaks at entry 1');
  expect(() => read(text.slice(0, 99))).toThrow('cut short');
  expect(() => read('[]')).toThrow('not an exported journal');
  expect(() => read(text, 'Other Cup')).toThrow('copies of one competition');
});
