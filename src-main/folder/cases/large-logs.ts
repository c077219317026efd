import { statSync } from 'node:fs';
import { MIB } from '../../model/index.ts';
import { findChild, listFoldersIn, type Child } from '../files/names.ts';

const LARGE_LOG_BYTES = 16 * MIB;

export function findFailureLog(caseFolder: string): Child | null {
  return findChild(caseFolder, 'failure.log') ?? findChild(caseFolder, 'failure.log.gz');
}

/** What cannot be looked at is left out. The reading of the folder says what is wrong with it. */
function listQuietly<Item>(list: () => Item[]): Item[] {
  try {
    return list();
  } catch {
    return [];
  }
}

/** The failure logs that take a while to store, with no file opened. */
export function listLargeLogs(
  root: string,
  wants: (caseId: string) => boolean = () => true,
): { case: string; path: string }[] {
  return listQuietly(() => listFoldersIn(root, 'cases')).flatMap(({ name, path }) =>
    listQuietly(() => {
      const log = wants(name) ? findFailureLog(path) : null;
      return log !== null && statSync(log.path).size >= LARGE_LOG_BYTES ? [{ case: name, path: log.path }] : [];
    }),
  );
}
