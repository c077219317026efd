import { createHash, type Hash as Digest } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, symlink, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { codeOf, InputError, messageOf, walkTar, type TarHeader } from '../../lib/index.ts';
import { STATE_FOLDER } from '../store.ts';
import {
  BACKUP_FORMAT,
  DATABASE,
  DIGEST,
  digestLine,
  FILES,
  isLeftOut,
  DESCRIPTION,
  descriptionSchema,
  type BackupDescription,
} from './layout.ts';

const LONGEST_TEXT_BYTES = 65_536;
const paxSchema = z.object({ pax: z.object({ mtime: z.coerce.number() }) });

/** Where an entry goes, relative to the competition. Throws for an entry that `backup` would never write. */
function pathOf({ name, type }: TarHeader): string {
  const path = name.slice(FILES.length).replace(/\/$/, '');
  const steps = path.split('/');
  const isOdd = (step: string, at: number): boolean =>
    ['', '.', '..'].includes(step) ||
    (process.platform === 'win32' && /[\\:]/.test(step)) ||
    (path !== DATABASE &&
      isLeftOut(
        steps
          .slice(0, at + 1)
          .join('/')
          .toLowerCase(),
      ));
  const isStateLink = type === 'symlink' && steps[0]?.toLowerCase() === STATE_FOLDER;
  if (!name.startsWith(FILES) || steps.some(isOdd) || isStateLink) throw new Error(`"${name}" does not belong in it`);
  return path;
}

async function* digested(header: TarHeader, chunks: AsyncIterable<Buffer>, digest: Digest): AsyncIterable<Buffer> {
  digest.update(digestLine(header));
  for await (const chunk of chunks) {
    digest.update(chunk);
    yield chunk;
  }
}

async function textOf(chunks: AsyncIterable<Buffer>): Promise<string> {
  let text = '';
  for await (const chunk of chunks) if (text.length < LONGEST_TEXT_BYTES) text += chunk.toString();
  return text;
}

function readDescription({ name }: TarHeader, text: string, file: string): BackupDescription {
  if (name !== DESCRIPTION) throw new Error(`it does not begin with ${DESCRIPTION}`);
  const json: unknown = JSON.parse(text);
  const { format } = descriptionSchema.pick({ format: true }).parse(json);
  if (format <= BACKUP_FORMAT) return descriptionSchema.parse(json);
  const cause = `A newer Patchcourt wrote this backup (format ${format}; this one reads up to ${BACKUP_FORMAT}).`;
  throw new InputError(cause, 'Upgrade Patchcourt. Nothing was changed.', { file });
}

async function* gunzipped(file: string): AsyncIterable<Buffer> {
  const tar = createGunzip();
  // An error reaches whoever reads the result.
  pipeline(createReadStream(file), tar).catch(() => undefined);
  yield* tar as AsyncIterable<Buffer>;
}

async function unpackEntries(file: string, folder: string): Promise<BackupDescription> {
  const digest = createHash('sha256');
  const links = new Map<string, string>();
  let description: BackupDescription | null = null;
  let isWhole = false;
  await walkTar(gunzipped(file), async (header, chunks) => {
    const expected = digest.copy().digest('hex');
    const content = digested(header, chunks, digest);
    isWhole = false;
    if (description === null) description = readDescription(header, await textOf(content), file);
    else if (header.name === DIGEST) isWhole = (await textOf(content)) === expected;
    else {
      const path = join(folder, pathOf(header));
      await mkdir(header.type === 'directory' ? path : dirname(path), { recursive: true });
      if (header.type === 'symlink') links.set(path, header.linkname ?? '');
      if (header.type === 'file') {
        await pipeline(content, createWriteStream(path, { flags: 'wx', mode: (header.mode ?? 0o644) & 0o777 }));
        await utimes(path, new Date(), paxSchema.safeParse(header).data?.pax.mtime ?? header.mtime ?? new Date());
      } else await textOf(content);
    }
  });
  if (description === null || !isWhole) throw new Error('its content does not match its digest');
  // Links are made last, so that no file is ever written through a link.
  for (const [path, target] of links) await symlink(target, path);
  return description;
}

/** Unpacks a backup into an empty folder, and throws unless all of it is as it was written. */
export async function unpackBackup(file: string, folder: string): Promise<BackupDescription> {
  try {
    return await unpackEntries(file, folder);
  } catch (error) {
    if (error instanceof InputError || /^E(?!RR_|EXIST)[A-Z]+$/.test(codeOf(error) ?? '')) throw error;
    const why =
      error instanceof z.ZodError ? `its ${DESCRIPTION} is not one of ours` : messageOf(error).replace(/\.$/, '');
    throw new InputError(`This is not a whole Patchcourt backup: ${why}.`, 'Use another copy. Nothing was changed.', {
      file,
    });
  }
}
