import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { mkdtemp, readdir, readlink, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { codeOf, InputError, VERSION } from '../../lib/index.ts';
import { STATE_FOLDER } from '../store.ts';
import { ArchiveWriter } from './archive-writer.ts';
import { copyDatabase } from './database-file.ts';
import { BACKUP_FORMAT, DATABASE, FILES, isLeftOut, DESCRIPTION, type BackupDescription } from './layout.ts';

const BLOB = /^\.patchcourt\/blobs\/[0-9a-f]{2}\/([0-9a-f]{64})$/;

export interface BackupReport {
  files: number;
  bytes: number;
  /** What the archive lacks or holds damaged. */
  warnings: string[];
}

interface Walk {
  root: string;
  writer: ArchiveWriter;
  /** The archive itself, when it is written inside the folder. */
  ownFiles: readonly string[];
  report: BackupReport;
}

export function isCompetition(folder: string): boolean {
  return ['competition.yaml', STATE_FOLDER].some((name) => existsSync(join(folder, name)));
}

async function addFile({ writer, report }: Walk, path: string, source: string): Promise<void> {
  const { bytes, hash } = await writer.addFile(FILES + path, source);
  report.files += 1;
  report.bytes += bytes;
  if ((BLOB.exec(path)?.[1] ?? hash) !== hash) report.warnings.push(`${path} is damaged, and is kept as it is.`);
}

async function addLink({ root, writer, report }: Walk, path: string): Promise<void> {
  const linkname = await readlink(join(root, path));
  await writer.add({ name: FILES + path, type: 'symlink', linkname });
  if (!resolve(root, dirname(path), linkname).startsWith(root + sep))
    report.warnings.push(`${path} links to ${linkname}, which is outside the folder and not in the backup.`);
}

async function addFolder(walk: Walk, folder: string): Promise<void> {
  for (const child of await readdir(join(walk.root, folder), { withFileTypes: true })) {
    const path = folder + child.name;
    if (walk.writer.stream.destroyed) return;
    if (isLeftOut(path) || walk.ownFiles.includes(join(walk.root, path))) continue;
    try {
      // The state may be a link to a larger disk.
      if (child.isDirectory() || path === STATE_FOLDER) {
        await walk.writer.add({ name: `${FILES}${path}/`, type: 'directory' });
        await addFolder(walk, `${path}/`);
      } else if (child.isSymbolicLink()) await addLink(walk, path);
      else if (child.isFile()) await addFile(walk, path, join(walk.root, path));
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
      walk.report.warnings.push(`${path} is left out: it was removed meanwhile, or its name is not UTF-8.`);
    }
  }
}

/** Safe beside a running judge: a blob is stored before the row that names it, and the database is copied first. */
export async function streamBackup(folder: string, sink: Writable, ownFiles: string[] = []): Promise<BackupReport> {
  const [root, writer] = [realpathSync(folder), new ArchiveWriter()];
  const walk: Walk = { root, writer, ownFiles, report: { files: 0, bytes: 0, warnings: [] } };
  const description: BackupDescription = {
    format: BACKUP_FORMAT,
    patchcourt: VERSION,
    created_at: new Date().toISOString(),
  };
  const scratch = await mkdtemp(join(tmpdir(), 'patchcourt-backup-'));
  const fill = async (): Promise<void> => {
    await writer.addText(DESCRIPTION, JSON.stringify(description));
    if (existsSync(join(root, DATABASE))) {
      await copyDatabase(join(root, DATABASE), join(scratch, 'copy'));
      await addFile(walk, DATABASE, join(scratch, 'copy'));
    }
    await addFolder(walk, '');
    await writer.finish();
  };
  const written = pipeline(Readable.from(writer.stream), createGzip({ level: 1 }), sink);
  const filled = fill().catch((error: unknown) => writer.stream.destroy(error as Error));
  try {
    await written;
    return walk.report;
  } finally {
    writer.stream.destroy();
    await filled;
    await rm(scratch, { recursive: true, force: true });
  }
}

/** An earlier file of that name stays until the new one is whole and on the disk. */
export async function backUp(folder: string, file: string): Promise<BackupReport> {
  if (!isCompetition(folder))
    throw new InputError('This is not a competition folder.', 'Name the one with competition.yaml.', { file: folder });
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false)
    throw new InputError('This is not a file.', 'Name the archive to write, such as cup.tar.gz.', { file });
  mkdirSync(dirname(file), { recursive: true });
  const target = join(realpathSync(dirname(file)), basename(file));
  const draft = join(dirname(target), `.patchcourt-backup-${randomUUID()}.tmp`);
  try {
    // It holds the private tests, so only its owner may read it.
    const report = await streamBackup(folder, createWriteStream(draft, { mode: 0o600, flush: true }), [target, draft]);
    renameSync(draft, target);
    return report;
  } finally {
    rmSync(draft, { force: true });
  }
}
