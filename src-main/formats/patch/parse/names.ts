import { isUtf8 } from 'node:buffer';
import { PATCH_LIMITS } from '../limits.ts';
import { excerpt } from '../lines.ts';
import { unreadable, type PatchLedger } from './ledger.ts';
import { QUOTED, unquote } from './quoting.ts';

/** What a `---` or `+++` line says. */
export interface HeaderName {
  name: string | null;
  /** Its date is the epoch or its revision is none: how `diff -N` and Subversion show a missing file. */
  markedMissing: boolean;
}

const SPACED_STAMP =
  / (?:\d{4}-\d\d-\d\d[ T]\d\d:\d\d|\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d|\((?:revision \d+|working copy|nonexistent)\)$)/;

function marksMissing(stamp: string): boolean {
  if (/^\((?:nonexistent|revision 0)\)|^Thu Jan {1,2}1 00:00:00 1970/.test(stamp)) return true;
  const time = /^(19(?:69|70)-\d\d-\d\d) (\d\d:\d\d:\d\d)(?:\.0+)?(?: ([+-]\d\d):?(\d\d))?$/.exec(stamp);
  return time !== null && Date.parse(`${time[1]}T${time[2]}${time[3] ?? '+00'}:${time[4] ?? '00'}`) === 0;
}

/** By default there is room for two names with every byte escaped. */
function checkLength(written: string, index: number, paths: number = 10): void {
  if (written.length > paths * PATCH_LIMITS.pathBytes) {
    throw unreadable(index, `the file name is longer than the limit of ${PATCH_LIMITS.pathBytes} bytes.`);
  }
}

export function readName(written: string, index: number, ledger: PatchLedger): string {
  checkLength(written, index);
  const quoted = QUOTED.exec(written)?.[0];
  let name = quoted === undefined ? written : unquote(quoted);
  // A tool quotes a name that really holds a backslash. Windows' diff quotes its paths too, but has no slash in them.
  if (name.includes('\\') && (quoted === undefined || /^[ab]\\[^/]*$/.test(name))) {
    ledger.mend('File names have backslashes', 'they were read as slashes');
    name = name.replaceAll('\\', '/');
  }
  // The prefix may be as long as the path.
  checkLength(name, index, 2);
  const bytes = Buffer.from(name, 'latin1');
  if (name === '' || name.includes('\0') || !isUtf8(bytes)) {
    throw unreadable(index, `${excerpt(written)} is not a file name in UTF-8.`);
  }
  return bytes.toString('utf8');
}

export function readHeaderName(line: string, index: number, ledger: PatchLedger): HeaderName {
  checkLength(line, index);
  const written = line.slice('--- '.length).replace(/^ +/, '');
  let end = QUOTED.exec(written)?.[0].length ?? written.indexOf('\t');
  if (end === -1) {
    end = written.search(SPACED_STAMP);
    if (end !== -1) ledger.mend('Timestamps follow the file names without a tab', 'they were ignored');
    else end = written.length;
  } else if (/\d:\d\d/.test(written.slice(end))) ledger.note('Timestamps after the file names were ignored.');
  const bare = written[end] === '\t' ? written.slice(0, end) : written.slice(0, end).replace(/ +$/, '');
  const name = readName(bare, index, ledger);
  return {
    name: name === '/dev/null' ? null : name,
    markedMissing: marksMissing(written.slice(end).trim()),
  };
}

/** The names of a `diff --git` line. With spaces and no quotes, they can be told apart only because they agree. */
export function readGitNames(line: string, index: number, ledger: PatchLedger): [string, string] | null {
  checkLength(line, index);
  const both = line.slice('diff --git '.length);
  const spaces = [...both.matchAll(/ /g)].map((space) => space.index);
  const unprefixed = (name: string): string => name.slice(name.indexOf('/') + 1);
  const split =
    QUOTED.exec(both)?.[0].length ??
    spaces.find((at) => both[at + 1] === '"') ??
    spaces.find((at) => both.slice(0, at) === both.slice(at + 1)) ??
    spaces.find((at) => unprefixed(both.slice(0, at)) === unprefixed(both.slice(at + 1))) ??
    (spaces.length === 1 ? spaces[0] : undefined);
  if (split === undefined) return null;
  return [readName(both.slice(0, split), index, ledger), readName(both.slice(split + 1), index, ledger)];
}

/** A rename's names have no `a/` and `b/`; with these, every section's names are resolved alike. */
export function prefixed(side: 'a' | 'b', path: string): string {
  return `${side}/${path}`;
}

/** What is left of the names once the two folders that were compared are taken off. Null if no such pair shows. */
export function comparedPath(oldName: string | null, newName: string | null): string | null {
  if (oldName === null || newName === null) return /^[ab]\/(.+)$/s.exec(newName ?? oldName ?? '')?.[1] ?? null;
  const [before, after] = [oldName.split('/'), newName.split('/')];
  let shared = 0;
  while (shared < after.length && before.at(-1 - shared) === after.at(-1 - shared)) shared++;
  return shared === 0 || oldName === newName ? null : after.slice(-shared).join('/');
}
