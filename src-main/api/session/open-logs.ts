import { basename, join } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import { listLargeLogs } from '../../folder/index.ts';
import { OpenLogs, type LogFile } from '../../formats/log/index.ts';
import { codeOf, InputError } from '../../lib/index.ts';
import type { CaseVersion } from '../../model/index.ts';
import { LIVE_LOGS_FOLDER } from '../../trial/index.ts';
import { pathOfBlob } from '../look-up.ts';

/** The judge names a log that it is writing by its process and a UUID. */
export const LIVE_ID = /^\d+-[0-9a-f-]{36}$/;
export const ID_IN_PLACE = /^case-[0-9a-f]+$/;

const openLogs = new WeakMap<Competition, OpenLogs>();

/** Names a case's failure log where it lies, for as long as it has no hash. */
export function idInPlace(caseId: string): string {
  return `case-${Buffer.from(caseId).toString('hex')}`;
}

async function findSupplied(competition: Competition, id: string): Promise<CaseVersion['failureLog'] | undefined> {
  return (await competition.roster()).cases.find(({ failureLog }) => failureLog?.blob === id)?.failureLog;
}

function pathInPlace({ folder }: Competition, id: string): string {
  const log = listLargeLogs(folder, (caseId) => idInPlace(caseId) === id)[0];
  if (log === undefined) throw new InputError('This log is no longer in the folder.', 'Open its case again.');
  return log.path;
}

/** `id` is a blob's hash, the id of a live log, or what `idInPlace` gives. */
export async function withLog<Result>(
  competition: Competition,
  id: string,
  reader: (log: LogFile) => Promise<Result>,
): Promise<Result> {
  const logs = openLogs.get(competition) ?? new OpenLogs(join(competition.store.folder, 'unpacked'));
  openLogs.set(competition, logs);
  if (ID_IN_PLACE.test(id)) return logs.read({ path: pathInPlace(competition, id), kind: 'supplied' }, reader);
  if (!LIVE_ID.test(id)) {
    const kind = (await findSupplied(competition, id)) ? 'supplied' : 'stored';
    return logs.read({ path: pathOfBlob(competition, id), kind }, reader);
  }
  const path = join(competition.store.folder, LIVE_LOGS_FOLDER, `${id}.log`);
  return logs.read({ path, kind: 'live' }, reader).catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT'
      ? new InputError('This step has ended.', 'Its log is kept with the result.')
      : error;
  });
}

/** Where a finished log lies, and the name under which to save it. */
export async function fileOfLog(competition: Competition, id: string): Promise<{ name: string; path: string }> {
  if (ID_IN_PLACE.test(id)) {
    const path = pathInPlace(competition, id);
    return { name: basename(path), path };
  }
  const path = pathOfBlob(competition, id);
  return { name: `${id.slice(0, 10)}.log${(await findSupplied(competition, id))?.gzipped ? '.gz' : ''}`, path };
}
