import { crc32 } from 'node:zlib';
import { compareText, InputError, listZip, messageOf, type ListedZipEntry } from '../../lib/index.ts';
import { describeSize } from '../problems.ts';
import { insidePath, isSystemLitter } from './names.ts';
import { readLimited } from './saved-text.ts';

export interface ZipOptions {
  maxPackedBytes: number;
  maxUnpackedBytes: number;
  maxFiles: number;
  /** Says that a folder around everything is part of the content, such as an agent's `src`, and no wrapping. */
  keepsFolder?: (name: string) => boolean;
}

export interface ZipFile {
  /** Relative, composed (NFC), with forward slashes, and never leading out. */
  path: string;
  content: Buffer;
  executable: boolean;
}

type Refuse = (cause: string, cure: string) => InputError;

const MAX_DEPTH = 100;
const TYPE_BITS = 0o170000;
const LINK_TYPE = 0o120000;

/** Checks the directory against the limits before anything is inflated. */
async function listFiles(packed: Buffer, options: ZipOptions, refuse: Refuse): Promise<Map<string, ListedZipEntry>> {
  const files = new Map<string, ListedZipEntry>();
  let unpackedBytes = 0;
  for await (const entry of listZip(packed, { anyName: true })) {
    const name = entry.name.replaceAll('\\', '/').normalize('NFC');
    const path = insidePath(name);
    if (path === null)
      throw refuse(`The path "${name}" leads out of the zip.`, 'Zip the files from inside their folder.');
    const steps = path.split('/');
    if (name.endsWith('/') || path === '.' || steps.some(isSystemLitter)) continue;
    if (steps.length > MAX_DEPTH) throw refuse(`Its folders are nested more than ${MAX_DEPTH} deep.`, 'Flatten them.');
    if ((entry.mode & TYPE_BITS) === LINK_TYPE)
      throw refuse(`"${path}" is a symbolic link.`, 'Put a copy in its place.');
    if (entry.isEncrypted) throw refuse('The zip has a password.', 'Make it again without one.');
    if (files.has(path)) throw refuse(`"${path}" is in the zip twice.`, 'Make the zip afresh.');
    files.set(path, entry);
    unpackedBytes += entry.unpackedBytes;
    if (files.size > options.maxFiles)
      throw refuse(`It has more than ${options.maxFiles} files.`, 'Take out what is not needed.');
    if (unpackedBytes > options.maxUnpackedBytes) {
      throw refuse(
        `It unpacks to more than ${describeSize(options.maxUnpackedBytes)}.`,
        'Take out what is not needed.',
      );
    }
  }
  for (const path of files.keys()) {
    for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
      if (files.has(path.slice(0, end)))
        throw refuse(`"${path.slice(0, end)}" is both a file and a folder.`, 'Make the zip afresh.');
    }
  }
  return files;
}

function unwrap(files: ZipFile[], { keepsFolder }: ZipOptions): ZipFile[] {
  const [top = ''] = files[0]?.path.split('/') ?? [];
  if (!files.every(({ path }) => path.startsWith(`${top}/`)) || keepsFolder?.(top)) return files;
  return files.map((file) => ({ ...file, path: file.path.slice(top.length + 1) }));
}

/** The plain files of a zip, in memory and sorted by path. Anything wrong with it is an `InputError`. */
export async function readZip(source: string | Buffer, options: ZipOptions): Promise<ZipFile[]> {
  const refuse: Refuse = (cause, cure) =>
    new InputError(cause, cure, { file: typeof source === 'string' ? source : null });
  const packed = typeof source === 'string' ? readLimited(source, options.maxPackedBytes) : source;
  if (packed.length > options.maxPackedBytes) {
    throw refuse(`The zip has more than ${describeSize(options.maxPackedBytes)}.`, 'Take out what is not needed.');
  }
  const files: ZipFile[] = [];
  try {
    for (const [path, entry] of await listFiles(packed, options, refuse)) {
      const content = await entry.read();
      if (crc32(content) !== entry.crc32)
        throw refuse(`"${path}" is damaged: its checksum is wrong.`, 'Send the zip again.');
      files.push({ path, content, executable: (entry.mode & 0o100) !== 0 });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refuse(`This cannot be read as a zip: ${messageOf(error).replace(/\.$/, '')}.`, 'Make the zip afresh.');
  }
  return unwrap(
    files.sort((a, b) => compareText(a.path, b.path)),
    options,
  );
}
