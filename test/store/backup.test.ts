import {
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ArchiveWriter } from '../../src-main/store/backup/archive-writer.ts';
import { backUp } from '../../src-main/store/backup/back-up.ts';
import { restore } from '../../src-main/store/backup/restore.ts';
import { Store } from '../../src-main/store/store.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';

const LONG = `cases/é/${'long name '.repeat(15)}.sh`;

function withStore(folder, use) {
  const store = new Store(folder);
  try {
    return use(store);
  } finally {
    store.close();
  }
}

function decide(store, why) {
  store.journal.append([
    { who: 'me', when: '2027-01-01T00:00:00.000Z', why, decision: { kind: 'void-case', case: 'c' } },
  ]);
}

const reasonsIn = (folder) => withStore(folder, (store) => store.journal.all().map(({ why }) => why));

async function backedUp() {
  const folder = scratchFolder({
    'competition.yaml': 'name: Cup\n',
    [LONG]: '#!/bin/sh\n',
    'submissions/a/1.zip': Buffer.alloc(300_000, 'zip'),
    empty: '',
    '.git/HEAD': 'main',
  });
  utimesSync(join(folder, LONG), 1, 1_700_000_000.25);
  symlinkSync('../empty', join(folder, 'cases/link'));
  const store = new Store(folder);
  decide(store, 'first');
  const blob = store.blobs.put('a log');
  const file = join(folder, 'cup.tar.gz');
  // While it is open, so that the decision is still in the write-ahead log.
  const report = await backUp(folder, file).finally(() => store.close());
  return { folder, file, blob, report };
}

test('a backup brings back files, modes, times, links, blobs and decisions', async () => {
  const { file, blob, report } = await backedUp();
  const copy = join(scratchFolder(), 'new/cup');
  expect([report.warnings, (await restore(file, copy)).keptIn]).toEqual([[], null]);
  expect(readdirSync(copy).sort()).toEqual(['.patchcourt', 'cases', 'competition.yaml', 'empty', 'submissions']);
  expect(readFileSync(join(copy, 'submissions/a/1.zip')).equals(Buffer.alloc(300_000, 'zip'))).toBe(true);
  const { mode, mtimeMs } = statSync(join(copy, LONG));
  expect([mode & 0o100, mtimeMs, readlinkSync(join(copy, 'cases/link'))]).toEqual([
    0o100,
    1_700_000_000_250,
    '../empty',
  ]);
  expect([reasonsIn(copy), withStore(copy, (store) => store.blobs.read(blob).toString())]).toEqual([
    ['first'],
    'a log',
  ]);
});

test('restoring over a competition keeps what it held, and waits until nobody has it open', async () => {
  const { folder, file } = await backedUp();
  writeFiles(folder, { later: 'new' });
  const store = new Store(folder);
  decide(store, 'second');
  await expect(restore(file, folder)).rejects.toThrow('has this competition open');
  store.close();
  const { keptIn } = await restore(file, folder);
  expect([reasonsIn(folder), reasonsIn(keptIn)]).toEqual([['first'], ['first', 'second']]);
  const there = [join(folder, 'later'), join(keptIn, 'later'), join(folder, '.git/HEAD'), file].map(existsSync);
  expect(there).toEqual([false, true, true, true]);
});

test('a damaged database is not backed up over a good backup, and can be restored over', async () => {
  const { folder, file } = await backedUp();
  writeFileSync(join(folder, '.patchcourt/patchcourt.sqlite'), 'rubbish'.repeat(1000));
  await expect(backUp(folder, file)).rejects.toThrow('The database is damaged');
  await restore(file, folder);
  expect(reasonsIn(folder)).toEqual(['first']);
});

async function archiveOf(format, ...headers) {
  const writer = new ArchiveWriter();
  const bytes = buffer(writer.stream);
  await writer.addText('backup.json', JSON.stringify({ format, patchcourt: '1', created_at: 'now' }));
  for (const header of headers) await writer.add({ type: 'file', size: 0, ...header });
  await writer.finish();
  return gzipSync(await bytes);
}

/** Its first header keeps a right checksum. */
function withUnreadableSize(tar: Buffer) {
  const copy = Buffer.from(tar).fill(0x81, 124, 125).fill(' ', 148, 156);
  const sum = copy.subarray(0, 512).reduce((total, byte) => total + byte, 0);
  copy.write(`${sum.toString(8).padStart(6, '0')}\0`, 148);
  return copy;
}

test('a backup that is cut, altered, newer or not ours is refused, and nothing changes', async () => {
  const { folder, file } = await backedUp();
  const good = readFileSync(file);
  const outside = scratchFolder();
  withStore(folder, (store) => store.connection.database.pragma('user_version = 999'));
  await backUp(folder, file);
  const tar = gunzipSync(good);
  const link = { name: 'competition/link', type: 'symlink', linkname: outside };
  const refusals = [
    [Buffer.alloc(0), 'not a whole'],
    [Buffer.from('name: Cup'), 'not a whole'],
    [good.subarray(0, good.length / 2), 'not a whole'],
    [good.subarray(0, -4), 'not a whole'],
    [gzipSync(tar.subarray(0, -2048)), 'digest'],
    [gzipSync(Buffer.from(tar.toString('latin1').replace('name: Cup', 'name: Cap'), 'latin1')), 'digest'],
    [gzipSync(withUnreadableSize(tar)), 'damaged'],
    [await archiveOf(2), 'A newer Patchcourt wrote this backup'],
    [readFileSync(file), 'A newer Patchcourt wrote its database'],
    [await archiveOf(1, { name: 'competition/../out' }), 'does not belong'],
    [await archiveOf(1, { name: 'competition/.git/hooks/post-commit' }), 'does not belong'],
    [await archiveOf(1, link, { name: 'competition/link/out' }), 'not a whole'],
  ];
  for (const [bytes, words] of refusals) {
    const target = scratchFolder({ 'competition.yaml': 'mine' });
    writeFileSync(file, bytes);
    await expect(restore(file, target)).rejects.toThrow(words);
    expect([readdirSync(target), readdirSync(outside)]).toEqual([['competition.yaml'], []]);
  }
  writeFileSync(file, good);
  await expect(restore(file, scratchFolder({ 'thesis.tex': '' }))).rejects.toThrow('is not a competition');
});
