import { doesNotApply } from '../parse/ledger.ts';
import { comparedPath } from '../parse/names.ts';
import type { FilePatch } from '../types.ts';
import { climbs, isAbsolute, leadsOut, refuseThroughLink } from './containment.ts';
import { parentsOf, type DraftTree } from './patched-tree.ts';

/** One way to read a name: what is stripped, and the path in the tree that is left. */
export interface Location {
  prefix: string;
  path: string;
}

interface Names {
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

function split(name: string, path: string): Location {
  return { prefix: name.slice(0, name.length - path.length), path };
}

/** From the longest path to the bare file name. */
function locationsOf(name: string): Location[] {
  const stripped = parentsOf(name).map((parent) => split(name, name.slice(parent.length + 1)));
  return isAbsolute(name) ? stripped : [split(name, name), ...stripped];
}

function namesOf(file: FilePatch): Names {
  // The file that a rename or a copy reads is the one that has to be found.
  const written = file.from === null ? [file.oldName, file.newName] : [file.oldName, null];
  let [before = null, after = null] = written.map((name) => (name === null ? null : tidy(name)));
  // `diff ../orig/x x` names its other copy only as a label.
  if (before !== null && after !== null && climbs(before) && file.action !== 'delete') before = null;
  if (before !== null && after !== null) {
    const [oldBase, newBase] = [before, after].map((name) => name.slice(name.lastIndexOf('/') + 1));
    if (oldBase !== newBase && oldBase?.replace(BACKUP, '') === newBase) before = before.replace(BACKUP, '');
    else if (oldBase !== newBase && newBase?.replace(BACKUP, '') === oldBase) after = after.replace(BACKUP, '');
  }
  const name = after ?? before ?? '';
  if (climbs(name)) throw leadsOut(name);
  const compared = comparedPath(before, after);
  if (compared !== null) return { all: [name], usual: isAbsolute(compared) ? null : split(name, compared) };
  return { all: before === null || before === name ? [name] : [name, before], usual: null };
}

function existing({ all, usual }: Names, has: (path: string) => boolean): Location[] {
  if (usual !== null && has(usual.path)) return [usual];
  const found = all.flatMap((name) => {
    const inTree = locationsOf(name).filter(({ path }) => has(path) && path.length <= (usual?.path ?? name).length);
    const plain = inTree.find(({ prefix }) => /^(?:[ab]\/)?$/.test(prefix));
    return plain === undefined ? inTree : [plain];
  });
  return found.filter(({ path }, at) => found.findIndex((other) => other.path === path) === at);
}

/** Finds the file in the tree that each section of one patch is for. */
export class Locator {
  private readonly draft: DraftTree;
  /** The prefix that was stripped from the unambiguous names. It applies to the patch's other names too. */
  private readonly prefixes = new Set<string>();

  constructor(files: FilePatch[], draft: DraftTree) {
    this.draft = draft;
    const created = new Set<string>();
    for (const file of files) {
      const names = namesOf(file);
      if (file.action === 'add' || file.from !== null) created.add(file.path);
      if (file.action === 'add' || mayCreate(file) || created.has(file.from ?? file.path)) continue;
      const [only, rival] = existing(names, (path) => draft.kinds.has(path));
      if (only === undefined || rival !== undefined) continue;
      const written = names.usual ?? split(names.all[0], names.all[0]);
      if (only.path === written.path || !this.risksNamesake(file, written)) this.prefixes.add(only.prefix);
    }
  }

  /** The folder exists as written. Stripping more could hit another file of this name, and no context would show it. */
  private risksNamesake({ action, hunks }: FilePatch, { path }: Location): boolean {
    const hasContext = hunks.some(({ lines }) => lines.some(({ kind }) => kind !== 'added'));
    return (action === 'delete' || !hasContext) && this.draft.hasFolder(parentsOf(path).at(-1) ?? '');
  }

  private settled({ all, usual }: Names): Location | null {
    const longest = (usual?.path ?? all[0]).length;
    return (
      locationsOf(all[0]).find(
        ({ prefix, path }) =>
          this.prefixes.has(prefix) &&
          path.length <= longest &&
          (prefix !== '' || !/^[ab]\//.test(path) || this.draft.hasFolder(path.charAt(0))),
      ) ?? null
    );
  }

  /** Where a file that is not there yet goes. */
  place(file: FilePatch): Location {
    const names = namesOf(file);
    const [name] = names.all;
    const known = this.settled(names) ?? names.usual;
    if (known !== null) return known;
    if (/^[ab]\//.test(name) && !this.draft.hasFolder(name.charAt(0))) return split(name, name.slice(2));
    const [first = ''] = name.split('/');
    if (!isAbsolute(name) && (first === name || this.draft.hasFolder(first))) return split(name, name);
    const inFolder = locationsOf(name).find(({ path }) => this.draft.hasFolder(parentsOf(path).at(-1) ?? ''));
    if (inFolder !== undefined) return inFolder;
    if (isAbsolute(name)) throw leadsOut(name);
    if (!/^new$|[-_]\d|\.new$/.test(first)) return split(name, name);
    throw doesNotApply(`${name} is ambiguous: ${first} may be a new folder or a prefix. Start the name with "b/".`);
  }

  /** The files that the section may be for; at least one. */
  find(file: FilePatch, has: (path: string) => boolean): Location[] {
    const names = namesOf(file);
    const settled = this.settled(names);
    const likeliest = settled ?? names.usual ?? split(names.all[0], names.all[0]);
    if (names.all.length === 1 && has(likeliest.path)) return [likeliest];
    refuseThroughLink(likeliest.path, this.draft);
    const meant = settled !== null || this.risksNamesake(file, likeliest);
    const found = meant && names.all.length === 1 ? [] : existing(names, has);
    if (found.length > 0) return found;
    if (isAbsolute(likeliest.path)) throw leadsOut(likeliest.path);
    const hint = file.action === 'modify' ? '' : ' The patch may be reversed or already applied.';
    throw doesNotApply(`The patch would ${file.action} ${likeliest.path}, but the source has no such file.${hint}`);
  }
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
