import { basename, dirname } from 'node:path';
import { statOf } from '../../folder/index.ts';
import { hashValue, type Hash } from '../../lib/index.ts';
import { MIB, type Blobs, type CaseVersion } from '../../model/index.ts';
import type { BlobStore } from '../../store/index.ts';
import { readFolder, type FolderContent } from '../reading.ts';

const LOG_NAME = /^failure\.log(\.gz)?$/i;
const LARGE_LOG_BYTES = 16 * MIB;

export interface PreliminaryReading {
  content: FolderContent;
  /** The path of each skipped log, by the stand-in for its hash. If no log was skipped, the reading is exact. */
  standIns: Map<Hash, string>;
}

function isCaseLog(path: string): boolean {
  return LOG_NAME.test(basename(path)) && basename(dirname(dirname(path))).toLowerCase() === 'cases';
}

/** A stand-in never equals the sealed hash, so a skipped log must not count as a broken seal. */
function withoutLogInSeal(version: CaseVersion): CaseVersion {
  if (version.seal.status !== 'mismatch') return version;
  const changed = version.seal.changed.filter((path) => !LOG_NAME.test(path));
  return { ...version, seal: { status: changed.length === 0 ? 'intact' : 'mismatch', changed } };
}

/** Skips large failure logs that are not stored yet. For display only: a case with a skipped log gets a wrong version id. */
export async function readFolderWithoutLargeLogs(folder: string, store: BlobStore): Promise<PreliminaryReading> {
  const standIns = new Map<Hash, string>();
  const blobs: Blobs = {
    put: (content) => store.put(content),
    has: (hash) => store.has(hash),
    read: (hash) => store.read(hash),
    stream: (hash) => store.stream(hash),
    path: (hash) => store.path(hash),
    async putFile(path) {
      // Puts the file in the access record. Nothing else stats a log, or the target of a sealed link.
      statOf(path);
      const log = isCaseLog(path) ? store.lookUpFile(path) : null;
      if (log === null || log.known !== null || log.size < LARGE_LOG_BYTES) return store.putFile(path);
      const blob = hashValue(['stand-in', path, log.stamp]);
      standIns.set(blob, path);
      return { blob, bytes: log.size };
    },
  };
  const { roster, ...rest } = await readFolder(folder, blobs);
  const cases = roster.cases.map((version) =>
    standIns.has(version.failureLog?.blob ?? '') ? withoutLogInSeal(version) : version,
  );
  return { content: { roster: { ...roster, cases }, ...rest }, standIns };
}
