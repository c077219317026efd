import { baseName } from '../../../lib/index.ts';
import { doesNotApply } from '../parse/ledger.ts';
import type { FilePatch } from '../types.ts';
import { climbs } from './containment.ts';
import { locationsOf, tidy, type Location, type Names } from './header-names.ts';
import type { DraftTree } from './patched-tree.ts';

export interface FoundFile extends Location {
  /** The folders that the header left out. Null if the header's own folders are not the source's. */
  missingFolders: string | null;
}

/** The last resort for a name that leads to no file, as repair tools write them: /Area.java for src/shapes/Area.java. */
export class FileSearch {
  private readonly draft: DraftTree;
  private readonly byBaseName: boolean;
  private index: Map<string, string[]> | null = null;

  constructor(draft: DraftTree, byBaseName: boolean) {
    this.draft = draft;
    this.byBaseName = byBaseName;
  }

  private endingIn(suffix: string): string[] {
    if (this.index === null) {
      this.index = new Map();
      for (const path of this.draft.kinds.keys()) {
        if (this.index.get(baseName(path))?.push(path) === undefined) this.index.set(baseName(path), [path]);
      }
    }
    const namesakes = this.index.get(baseName(suffix)) ?? [];
    return namesakes.filter((path) => `/${path}`.endsWith(`/${suffix}`) && this.draft.kinds.has(path));
  }

  /** The files that share the longest end with the name. */
  private nearest(name: string): string[] {
    for (const { path } of locationsOf(name)) {
      const found = this.endingIn(path);
      if (found.length > 0) return found;
    }
    return [];
  }

  /** Null if no file fits. Throws if several do. */
  find(file: FilePatch, { usual }: Names): FoundFile | null {
    // Only context can confirm that the right file was found.
    const hasContext = file.hunks.some(({ lines }) => lines.some(({ kind }) => kind !== 'added'));
    if (file.action !== 'modify' || !hasContext) return null;
    const names = [file.oldName, file.newName]
      .flatMap((name) => (name === null || climbs(name) ? [] : tidy(name)))
      .map((name) => name.replace(/^[ab]?\//, ''));
    // In `--- src/x.c` and `+++ /tmp/fixed/x.c`, the first name says more than the end that the two share.
    const whole = names
      .flatMap(locationsOf)
      .filter(({ path }) => path.length > (usual?.path.length ?? Infinity) && this.draft.kinds.has(path));
    const stated = onlyFile(file, [[...new Set(whole.map(({ path }) => path))]]);
    if (stated !== null) return { prefix: '', path: stated, missingFolders: '' };
    const suffixes = [...names, ...(usual === null ? [] : [usual.path])];
    const bySuffix = onlyFile(
      file,
      suffixes.map((suffix) => this.endingIn(suffix)),
    );
    if (bySuffix !== null) {
      const suffix = suffixes.find((each) => `/${bySuffix}`.endsWith(`/${each}`)) ?? '';
      return { prefix: '', path: bySuffix, missingFolders: bySuffix.slice(0, -suffix.length) };
    }
    const path = onlyFile(file, this.byBaseName ? names.map((name) => this.nearest(name)) : []);
    return path === null ? null : { prefix: '', path, missingFolders: null };
  }
}

/** Takes the files that fit each of a header's names. A name that fits one file outweighs a name that fits several. */
function onlyFile(file: FilePatch, fitting: string[][]): string | null {
  const clear = fitting.filter(({ length }) => length === 1);
  const [path, rival] = new Set((clear.length > 0 ? clear : fitting).flat());
  if (rival === undefined) return path ?? null;
  const cure = 'Give the path from the top of the source.';
  throw doesNotApply(`${file.path} is ambiguous: it may be ${path} or ${rival}. ${cure}`);
}
