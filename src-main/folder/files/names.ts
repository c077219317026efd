import { readdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { compareNatural, InputError } from '../../lib/index.ts';

const SYSTEM_LITTER = /^(\.DS_Store|__MACOSX|\._.*|Thumbs\.db|desktop\.ini|.*:Zone\.Identifier)$/is;
const EDITOR_LITTER = /^(.*~|#.*#|\.#.*|~\$.*|\.~lock\..*|\..*\.sw[a-p]|.*\.(bak|orig|rej|swp|tmp))$/is;
const TOOL_LITTER = /^(\.git|\.gitkeep|\.keep|__pycache__|\.pytest_cache|\.patchcourt)$/;
export const LONGEST_NAME = 100;
// eslint-disable-next-line no-control-regex -- no system takes these in a file name
const UNPORTABLE = /[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** What Finder and Explorer leave behind. */
export function isSystemLitter(name: string): boolean {
  return SYSTEM_LITTER.test(name);
}

/** What systems, editors and tools leave beside people's files. */
export function isLitter(name: string): boolean {
  return isSystemLitter(name) || EDITOR_LITTER.test(name) || TOOL_LITTER.test(name);
}

/** A name that every system takes, and that no reader passes over. */
export function isPortableName(name: string): boolean {
  return name !== '' && name.length <= LONGEST_NAME && !UNPORTABLE.test(name) && !isLitter(name);
}

/** macOS takes names with the same key for the same file, so they count as the same name on every system. */
export function nameKey(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** A relative path in its plain form, or null if it leads out of its folder. The folder itself is `.`. */
export function insidePath(path: string): string | null {
  const plain = posix.normalize(path.replaceAll('\\', '/')).replace(/(.)\/$/, '$1');
  return /^(\/|[a-z]:\/|\.\.(\/|$))/i.test(plain) || plain.includes('\0') ? null : plain;
}

export interface Child {
  /** Composed (NFC), whichever way the disk spells it. */
  name: string;
  path: string;
  kind: 'file' | 'folder' | 'link' | 'other';
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** In natural order, without litter and hidden files. Links are not followed. */
export function listChildren(folder: string, wants: (name: string) => boolean = () => true): Child[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => wants(name) && !isLitter(name) && !name.startsWith('.'))
    .map((child): Child => ({
      name: child.name.normalize('NFC'),
      path: join(folder, child.name),
      kind: child.isFile() ? 'file' : child.isDirectory() ? 'folder' : child.isSymbolicLink() ? 'link' : 'other',
    }))
    .sort((a, b) => compareNatural(a.name, b.name));
}

/** The one child that has any of these names, in any letter case. */
export function findChild(folder: string, ...names: string[]): Child | null {
  const keys = names.map(nameKey);
  const [found, rival] = listChildren(folder, (name) => keys.includes(nameKey(name)));
  if (found !== undefined && rival !== undefined) {
    throw new InputError(`Both ${found.name} and ${rival.name} are here.`, 'Keep one of them.', { file: folder });
  }
  return found ?? null;
}

/** The folders in `folder/name`, such as the cases. The organizer may link them in from elsewhere. */
export function listFoldersIn(folder: string, name: string): Child[] {
  const parent = findChild(folder, name);
  if (parent === null) return [];
  return listChildren(parent.path).filter((child) => child.kind === 'folder' || child.kind === 'link');
}
