import type { FileState } from '../../../model/index.ts';
import { doesNotApply, Refusal, type PatchLedger } from '../parse/ledger.ts';
import type { FilePatch } from '../types.ts';
import { applyHunks } from './apply-hunks.ts';
import { applyBinary } from './binary.ts';
import { checkPath, isAbsolute, leadsOut, linkEscapes } from './containment.ts';
import { mayCreate, tidy, type Location } from './header-names.ts';
import type { Locator } from './locate.ts';
import type { DraftTree } from './patched-tree.ts';

/** Applies the sections of one commit, in order. */
export class Commit {
  private readonly draft: DraftTree;
  private readonly locator: Locator;
  private readonly ledger: PatchLedger;
  /** What the paths written so far held before this commit: git makes renames and copies from that. */
  private readonly earlier = new Map<string, FileState | null>();
  /** Files that a rename overwrote. Each must itself be renamed, as in a swap. */
  private readonly displaced = new Set<string>();

  constructor(draft: DraftTree, locator: Locator, ledger: PatchLedger) {
    this.draft = draft;
    this.locator = locator;
    this.ledger = ledger;
  }

  apply(files: FilePatch[]): void {
    for (const file of files) {
      if (file.from !== null) this.move(file);
      else if (file.action === 'add' || (mayCreate(file) && !this.draft.kinds.has(this.locator.place(file).path)))
        this.add(file);
      else this.change(file);
    }
    const [overwritten] = this.displaced;
    if (overwritten !== undefined) throw alreadyThere(overwritten);
  }

  private add(file: FilePatch): void {
    const path = this.accept(this.locator.place(file));
    if (this.draft.kinds.has(path)) throw alreadyThere(path);
    this.write(path, this.patched(path, null, file));
  }

  private change(file: FilePatch): void {
    const { location, after } = this.choose(file, (path) => this.draft.read(path));
    const path = this.accept(location);
    if (file.action === 'delete' && after.content.length > 0) {
      throw doesNotApply(`The patch deletes ${path}, but the file has more in it than the patch removes.`);
    }
    this.write(path, file.action === 'delete' ? null : after);
  }

  private move(file: FilePatch): void {
    const read = (path: string): FileState | null =>
      (file.action === 'copy' || this.displaced.has(path) ? this.earlier.get(path) : null) ?? this.draft.read(path);
    const { location, after } = this.choose(file, read);
    const from = this.accept(location);
    const name = tidy(file.newName ?? '');
    const prefix = location.prefix.replace(/^a\//, 'b/');
    if (!name.startsWith(prefix)) throw leadsOut(name);
    const path = this.accept({ prefix, path: name.slice(prefix.length) });
    if (file.action === 'rename' && !this.displaced.delete(from)) this.write(from, null);
    if (this.draft.kinds.has(path)) {
      if (this.earlier.has(path)) throw alreadyThere(path);
      this.displaced.add(path);
    }
    this.write(path, after, from);
  }

  /** Where a name fits several files, the hunks have to single one out. */
  private choose(file: FilePatch, read: (path: string) => FileState | null): { location: Location; after: FileState } {
    const has = (path: string): boolean =>
      this.draft.kinds.has(path) || (file.action === 'copy' && Boolean(this.earlier.get(path)));
    const refusals: Refusal[] = [];
    const [chosen, rival] = this.locator.find(file, has).flatMap((location) => {
      try {
        return [{ location, after: this.patched(location.path, read(location.path), file) }];
      } catch (error) {
        if (!(error instanceof Refusal) || error.reason === 'unreadable-patch') throw error;
        refusals.push(error);
        return [];
      }
    });
    if (chosen === undefined) throw refusals[0] ?? doesNotApply(`The source has no ${file.path}.`);
    if (rival === undefined) return chosen;
    const both = `${chosen.location.path} and to ${rival.location.path}`;
    throw doesNotApply(`The patch is ambiguous: it applies both to ${both}. Give the path from the top of the source.`);
  }

  private patched(path: string, before: FileState | null, file: FilePatch): FileState {
    const renamedOnly = file.from !== null && file.hunks.length === 0 && file.oldMode === null;
    if (before?.kind === 'link' && file.oldMode !== 'link' && !renamedOnly) {
      if (linkEscapes(path, this.draft, this.ledger)) throw leadsOut(`The symbolic link ${path}`);
      throw doesNotApply(`${path} is a symbolic link. Patch the file that it leads to.`);
    }
    if (before?.kind === 'file' && file.oldMode === 'link') throw doesNotApply(`${path} is not a symbolic link.`);
    this.ledger.spend('contentBytes', before?.content.length ?? 0);
    const content =
      file.binary === null
        ? applyHunks(path, before?.content ?? Buffer.alloc(0), file, this.ledger)
        : applyBinary(path, before?.content ?? null, file.binary, this.ledger);
    if (file.newMode === null) return { kind: 'file', executable: false, ...before, content };
    return { kind: file.newMode === 'link' ? 'link' : 'file', executable: file.newMode === 'executable', content };
  }

  private accept({ prefix, path }: Location): string {
    checkPath(path);
    if (isAbsolute(prefix) || prefix.split('/').length > 2) {
      this.ledger.mend(`Paths have the prefix ${prefix}`, 'it was stripped', 'does-not-apply');
    }
    return path;
  }

  private write(path: string, state: FileState | null, from?: string): void {
    if (!this.earlier.has(path)) this.earlier.set(path, this.draft.read(path));
    this.draft.write(path, state, from);
  }
}

function alreadyThere(path: string): Refusal {
  return doesNotApply(`The patch creates ${path}, which exists. The patch may be reversed or already applied.`);
}
