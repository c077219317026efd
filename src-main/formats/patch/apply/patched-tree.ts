import { compareText } from '../../../lib/index.ts';
import type { FileChange, FileState, Source } from '../../../model/index.ts';
import { sameState } from '../diff/compare-trees.ts';

export function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

/** A source as the patch's sections so far have changed it. The source itself never changes. */
export class DraftTree {
  readonly source: Source;
  /** Every file and link that there is now. */
  readonly kinds = new Map<string, FileState['kind']>();
  private readonly folders = new Set<string>();
  private readonly written = new Map<string, FileState | null>();
  private readonly origins = new Map<string, string>();

  constructor(source: Source) {
    this.source = source;
    for (const { kind, path } of source.tree) {
      if (kind === 'folder') this.folders.add(path);
      else this.kinds.set(path, kind);
      for (const parent of parentsOf(path)) this.folders.add(parent);
    }
  }

  /** Of the source as it was. */
  hasFolder(path: string): boolean {
    return this.folders.has(path);
  }

  read(path: string): FileState | null {
    const state = this.written.get(path);
    return state === undefined ? this.source.read(path) : state;
  }

  write(path: string, state: FileState | null, from?: string): void {
    this.written.set(path, state);
    if (state === null) this.kinds.delete(path);
    else this.kinds.set(path, state.kind);
    if (from !== undefined) this.origins.set(path, this.origins.get(from) ?? from);
  }

  changes(): FileChange[] {
    return [...this.written]
      .map(([path, after]): FileChange => {
        const before = this.source.read(path);
        const from = before === null ? this.origins.get(path) : undefined;
        return { path, before, after, ...(from === undefined ? {} : { from }) };
      })
      .filter(({ before, after }) => !sameState(before, after))
      .sort((a, b) => compareText(a.path, b.path));
  }
}
