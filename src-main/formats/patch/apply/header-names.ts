import { baseName } from '../../../lib/index.ts';
import { comparedPath } from '../parse/names.ts';
import type { FilePatch } from '../types.ts';
import { climbs, isAbsolute, leadsOut } from './containment.ts';
import { parentsOf } from './patched-tree.ts';

/** One way to read a name: what is stripped, and the path in the tree that is left. */
export interface Location {
  prefix: string;
  path: string;
}

export interface Names {
  /** The header's main name, and then its other name if that is a different file. */
  all: [string, ...string[]];
  /** How the tool that wrote the header meant it, where the header shows that. */
  usual: Location | null;
}

const BACKUP = /(?:\.(?:orig|old|bak|new|fixed|patched)|~)$/;

export function tidy(name: string): string {
  const parts = name.replace(/^[ab]\/(?=\/)/, '').split('/');
  return parts.filter((part, at) => part !== '.' && (part !== '' || at === 0 || at === parts.length - 1)).join('/');
}

export function split(name: string, path: string): Location {
  return { prefix: name.slice(0, name.length - path.length), path };
}

/** From the longest path to the bare file name. */
export function locationsOf(name: string): Location[] {
  const stripped = parentsOf(name).map((parent) => split(name, name.slice(parent.length + 1)));
  return isAbsolute(name) ? stripped : [split(name, name), ...stripped];
}

/** As in `--- src/Area.java` and `+++ src/../reference.java`: the second name is the tool's own fixed copy. */
export function hasStrayNewName(file: FilePatch): boolean {
  const { action, oldName, newName } = file;
  return action === 'modify' && !mayCreate(file) && oldName !== null && !climbs(oldName) && climbs(newName ?? '');
}

export function namesOf(file: FilePatch): Names {
  // The file that a rename or a copy reads is the one that has to be found.
  const written = file.from === null && !hasStrayNewName(file) ? [file.oldName, file.newName] : [file.oldName, null];
  let [before = null, after = null] = written.map((name) => (name === null ? null : tidy(name)));
  // `diff ../orig/x x` names its other copy only as a label.
  if (before !== null && after !== null && climbs(before) && file.action !== 'delete') before = null;
  if (before !== null && after !== null) {
    const [oldBase, newBase] = [before, after].map(baseName);
    if (oldBase !== newBase && oldBase?.replace(BACKUP, '') === newBase) before = before.replace(BACKUP, '');
    else if (oldBase !== newBase && newBase?.replace(BACKUP, '') === oldBase) after = after.replace(BACKUP, '');
  }
  const name = after ?? before ?? '';
  if (climbs(name)) throw leadsOut(name);
  const compared = comparedPath(before, after);
  if (compared !== null) return { all: [name], usual: isAbsolute(compared) ? null : split(name, compared) };
  return { all: before === null || before === name ? [name] : [name, before], usual: null };
}

/** `@@ -0,0` under an ordinary header: a new file from a tool that does not say so, or lines for the top of an old one. */
export function mayCreate({ action, hunks }: FilePatch): boolean {
  const [hunk, second] = hunks;
  return (
    action === 'modify' &&
    second === undefined &&
    hunk?.oldStart === 0 &&
    hunk.lines.every(({ kind }) => kind === 'added')
  );
}
