import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { isLitter, nameKey, PATCH_EXTENSION } from '../../folder/index.ts';
import { compareNatural, groupBy, InputError, type Hash, type Problem } from '../../lib/index.ts';
import type { Delivery } from '../../store/index.ts';
import { hasMoved, walkFiles } from './walk.ts';

/** The name of the one version that loose patches make up. No file can have it. */
export const LOOSE = './';

const MOST_NAMES = 5000;
const MOST_FILES = 100_000;
const PART_OF_ENTRY = /^(patches|agent|entry\.ya?ml)$/i;
/** What browsers, SFTP clients and synced drives call a file while they write it. */
const UNFINISHED = /\.(part|partial|filepart|crdownload|!sync)$|(^|\/)(\.syncthing\.|~syncthing~)[^/]*$/i;

/** What a look at the inbox shows of one zip, folder or file, without reading it. */
export interface Upload extends Pick<Delivery, 'name' | 'kind' | 'stamp' | 'problem'> {
  /** The names in the team's inbox that it consists of. */
  members: string[];
  files: number;
  isZip: boolean;
  /** When this machine last changed one of its files. A team cannot set this time, and it only orders uploads. */
  changedMs: number;
  /** A file in it that is still being written. */
  unfinished: string | null;
}

function kindOf(name: string): Upload['kind'] {
  return /^rebuttal/i.test(name) ? 'rebuttal' : /^appeal/i.test(name) ? 'appeal' : 'version';
}

/** Null if it changed under the walk. */
export function lookAt(held: string, name: string, members: string[]): Upload | null {
  const upload = {
    name,
    kind: kindOf(name),
    members,
    files: 0,
    isZip: false,
    changedMs: 0,
    unfinished: null as string | null,
  };
  const digest = createHash('sha256');
  const done = (problem: Problem | null): Upload => {
    const stamp: Hash = digest.update(problem?.cause ?? '').digest('hex');
    return { ...upload, stamp, problem };
  };
  try {
    walkFiles(held, members, ({ path, stats: { ino, size, mtimeMs, ctimeMs } }) => {
      digest.update(JSON.stringify([path, ino, size, mtimeMs, ctimeMs]));
      upload.files += 1;
      upload.isZip = path === name && /\.zip$/i.test(name);
      upload.changedMs = Math.max(upload.changedMs, ctimeMs);
      if (UNFINISHED.test(path) || (path === name && size === 0)) upload.unfinished ??= path;
    });
    return done(null);
  } catch (error) {
    if (error instanceof InputError) return done(error.problem);
    if (hasMoved(error)) return null;
    throw error;
  }
}

/** Each zip, folder or file is an upload of its own, but the loose parts of an entry go together. Oldest first. */
export function listUploads(held: string): Upload[] {
  const names = readdirSync(held).filter((name) => !/^(\.|readme(\.|$))/i.test(name) && !isLitter(name));
  const tooMuch = (cause: string): InputError => new InputError(cause, 'Remove what has been answered.');
  if (names.length > MOST_NAMES) throw tooMuch(`The inbox has more than ${MOST_NAMES} names, and is not read.`);
  const hasSettings = names.some((name) => /^entry\.ya?ml$/i.test(name));
  const isLoose = (written: string): boolean => {
    const name = written.replace(UNFINISHED, '');
    if (hasSettings && nameKey(name) === 'agent-submission.zip') return true;
    return PART_OF_ENTRY.test(name) || PATCH_EXTENSION.test(name);
  };
  let files = 0;
  return [...groupBy(names.sort(), (name) => (isLoose(name) ? LOOSE : name))]
    .flatMap(([name, members]) => {
      const upload = lookAt(held, name, members);
      // One team's heap of files must not delay every other team's time of receipt.
      if ((files += upload?.files ?? 0) > MOST_FILES)
        throw tooMuch(`The inbox has more than ${MOST_FILES} files, and is not read.`);
      return upload ?? [];
    })
    .filter((upload) => upload.files > 0 || upload.problem !== null)
    .sort((a, b) => a.changedMs - b.changedMs || compareNatural(a.name, b.name));
}
