import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readZip } from '../../../src-main/lib/archives/read-zip.ts';
import { journalRelease, makePacket } from '../../../src-main/workflows/rebuttal/packet/packet.ts';
import { tryDrafts } from '../../../src-main/workflows/rebuttal/packet/try-drafts.ts';
import { writePacket, zipPacket } from '../../../src-main/workflows/rebuttal/packet/write-packet.ts';
import {
  competitionOf,
  DOUBLE,
  openCompetition,
  rulesFile,
  teamFiles,
} from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { HOST, SIGNED, TEAMS } from './support.ts';

test('a packet gives away no team and no private test, and a rival can try a draft on it', async () => {
  const signed = DOUBLE.fix('echo $((n + n)) # Right was here');
  const competition = competitionOf({
    ...rulesFile({}, {}, { cadence: { deadline: '2999-01-01T00:00:00Z' } }),
    ...DOUBLE.files(),
    ...DOUBLE.files('secret', { set: 'hidden' }),
    'cases/double/NOTES.txt': 'The private test is five.',
    ...TEAMS,
    ...teamFiles('double', { right: `From: unsigned's friend\n\n${signed}` }),
    ...teamFiles('secret', { right: signed }),
  });
  await competition.runs.start(HOST);
  await expect(makePacket(competition, { cases: ['secret'] })).rejects.toThrow('before the deadline');
  const early = await makePacket(competition, {});
  expect(early.cases).toEqual([{ id: 'double', hidden: false, patches: 2 }]);
  expect(early.notes.join()).toContain('can still copy');

  writeFiles(competition.folder, rulesFile({}, {}, { cadence: { deadline: '2001-01-01T00:00:00Z' } }));
  await competition.refresh();
  const packet = await makePacket(competition, {});
  expect(packet.notes).toEqual([]);
  journalRelease(competition, packet, () => SIGNED);
  expect(competition.store.journal.all()).toMatchObject([
    { decision: { kind: 'rebuttal-release', packet: packet.hash, cases: ['secret'] } },
  ]);
  const entries = await readZip(await zipPacket(competition.blobs, packet.files));
  const everything = entries.filter(({ name }) => name !== 'README.md').map(({ name, bytes }) => `${name}\n${bytes}`);
  expect(everything.join('\n')).not.toMatch(/right|unsigned|square|five|private|reference|n \* 2/i);
  const pseudonyms = entries.flatMap(({ name }) => /^patches\/.*\/(.*)/.exec(name)?.[1] ?? []);
  expect(new Set(pseudonyms).size).toBe(3);

  const folder = scratchFolder({ 'mine/negative.in': '-3\n', 'mine/negative.out': '-6\n', 'mine/open.in': '-1\n' });
  await writePacket(competition.blobs, packet.files, join(folder, 'packet'));
  const paths = ['negative.in', 'open.in'].map((name) => join(folder, 'mine', name));
  const drafts = await tryDrafts(openCompetition(join(folder, 'packet')), { ...HOST, case: 'double', paths });
  expect(
    drafts.map(({ patches }) => patches.map(({ status, output }) => `${status} ${output ?? ''}`.trim()).sort()),
  ).toEqual([
    ['failed 6', 'passed'],
    ['answered -2', 'answered 2'],
  ]);
});
