import type { Artifact } from '../../model/index.ts';

/** Far above a real build's. As JSON a character can take six, and a string holds 512 Mi. */
export const MOST_NAME_CHARACTERS = 32 << 20;
// Characters counted for an artifact's other fields, and for the quotes around a name.
const OVERHEAD = { artifact: 32, name: 2 };

/** The artifacts of one build, kept small enough to store: a tiny archive can hold gigabytes of names. */
export class ArtifactListing {
  private readonly byName = new Map<string, Artifact>();
  private readonly room = { paths: MOST_NAME_CHARACTERS, contents: MOST_NAME_CHARACTERS };

  get isFull(): boolean {
    return this.room.paths < 0;
  }

  /** Members and symbols serve only the audit, so an artifact for whose lists there is no room still counts. */
  add(name: string, artifact: Artifact): void {
    const { path, members, symbols, machineSymbols = [], architectures } = artifact;
    this.room.paths -= path.length + architectures.join().length + OVERHEAD.artifact;
    if (this.isFull) return;
    for (const each of this.room.contents < 0 ? [] : [...members, ...symbols, ...machineSymbols])
      this.room.contents -= each.length + OVERHEAD.name;
    const cut = { members: [], symbols: [], machineSymbols: undefined, isCut: true as const };
    this.byName.set(name, this.room.contents < 0 ? { ...artifact, ...cut } : artifact);
  }

  find(name: string): Artifact | undefined {
    return this.byName.get(name);
  }

  all(): Artifact[] {
    return [...this.byName.values()];
  }
}
