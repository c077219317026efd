import { doesNotApply, type PatchLedger } from '../parse/ledger.ts';
import type { FilePatch } from '../types.ts';
import { isAbsolute, leadsOut, refuseThroughLink } from './containment.ts';
import { hasStrayNewName, locationsOf, mayCreate, namesOf, split, type Location, type Names } from './header-names.ts';
import { parentsOf, type DraftTree } from './patched-tree.ts';
import { FileSearch, type FoundFile } from './search-file.ts';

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
  private readonly ledger: PatchLedger;
  private readonly search: FileSearch;
  /** What the names that had to be searched for left out. */
  private readonly missingFolders = new Set<string | null>();

  /** Every path is known to start with `extraFolder`, which the source lacks. */
  constructor(files: FilePatch[], draft: DraftTree, ledger: PatchLedger, extraFolder: string) {
    this.draft = draft;
    this.ledger = ledger;
    this.search = new FileSearch(draft, ledger.lenient);
    const created = new Set<string>();
    const lost: FilePatch[] = [];
    for (const file of files) {
      const names = namesOf(file);
      if (hasStrayNewName(file)) {
        ledger.mend(`The name ${file.newName} leads nowhere`, `${file.oldName} was used`, 'does-not-apply');
      }
      if (extraFolder !== '') {
        const path = (file.from ?? file.path).slice(extraFolder.length);
        if (names.all[0].endsWith(extraFolder + path)) this.prefixes.add(split(names.all[0], path).prefix);
        continue;
      }
      if (file.action === 'add' || file.from !== null) created.add(file.path);
      if (file.action === 'add' || mayCreate(file) || created.has(file.from ?? file.path)) continue;
      const [only, rival] = existing(names, (path) => draft.kinds.has(path));
      if (only === undefined) lost.push(file);
      if (only === undefined || rival !== undefined) continue;
      const written = names.usual ?? split(names.all[0], names.all[0]);
      if (only.path === written.path || !this.risksNamesake(file, written)) this.prefixes.add(only.prefix);
    }
    for (const found of this.prefixes.size === 0 ? lost.map((file) => this.searched(file)) : []) {
      if (found !== null) this.missingFolders.add(found.missingFolders);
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

  private searched(file: FilePatch): FoundFile | null {
    const names = namesOf(file);
    // If the patch's other names start at the top of the source, so does this one.
    const isFromTop = this.settled(names) !== null;
    return this.ledger.exactPaths || isFromTop ? null : this.search.find(file, names);
  }

  /** Where a file that is not there yet goes. If the other names lack their first folders, so does this name. */
  place(file: FilePatch): Location {
    const written = this.placeAsWritten(file);
    const [missing = '', rival] = this.missingFolders;
    if (missing === '' && rival === undefined) return written;
    if (missing !== null && rival === undefined && !this.draft.hasFolder(parentsOf(written.path).at(-1) ?? ''))
      return { prefix: '', path: missing + written.path };
    throw doesNotApply(`The place of ${written.path} is ambiguous. Give every path from the top of the source.`);
  }

  private placeAsWritten(file: FilePatch): Location {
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
    const searched = this.searched(file);
    if (searched !== null) {
      this.ledger.mend(`The source has no ${likeliest.path}`, `${searched.path} was taken for it`, 'does-not-apply');
      return [searched];
    }
    if (isAbsolute(likeliest.path)) throw leadsOut(likeliest.path);
    const hint = file.action === 'modify' ? '' : ' The patch may be reversed or already applied.';
    throw doesNotApply(`The patch would ${file.action} ${likeliest.path}, but the source has no such file.${hint}`);
  }
}
