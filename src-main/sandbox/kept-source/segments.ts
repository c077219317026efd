import { MIB, type Tree, type TreeEntry } from '../../model/index.ts';

// Sending one more file takes about as long as sending this many more bytes.
const ENTRY_BYTES = 4096;

/** A patch costs the sending of each segment that it touches. */
export const SEGMENT_BYTES = 2 * MIB;

/** A stretch of a tree: either segments that the engine has, by their numbers, or entries that must be sent. */
type Stretch = { kept: number[] } | { sent: TreeEntry[] };

export function costInBytes(entry: TreeEntry): number {
  return ENTRY_BYTES + (entry.kind === 'file' ? entry.bytes : 0);
}

/** Cuts a source into runs of entries. Only a segment of a single file is larger than `SEGMENT_BYTES`. */
export function cutIntoSegments(source: Tree): Tree[] {
  const segments: TreeEntry[][] = [];
  let bytes = Infinity;
  for (const entry of source) {
    bytes += costInBytes(entry);
    if (bytes > SEGMENT_BYTES) {
      segments.push([]);
      bytes = costInBytes(entry);
    }
    segments.at(-1)?.push(entry);
  }
  return segments;
}

function areEqual(entry: TreeEntry, other: TreeEntry | undefined): boolean {
  if (entry === other) return true;
  const fields: Record<string, unknown> = { ...other };
  return Object.entries(entry).every(([name, value]) => fields[name] === value);
}

/** The tree from its first entry to its last. A segment stands in only for a run of entries that equal its own. */
export function stretchesOf(tree: Tree, segments: readonly Tree[]): Stretch[] {
  const byFirstPath = new Map(segments.map((entries, number) => [entries[0]?.path, { entries, number }]));
  const stretches: Stretch[] = [];
  let covered = 0;
  for (const [at, entry] of tree.entries()) {
    if (at < covered) continue;
    const [segment, last] = [byFirstPath.get(entry.path), stretches.at(-1)];
    if (segment?.entries.every((each, offset) => areEqual(each, tree[at + offset]))) {
      covered = at + segment.entries.length;
      if (last !== undefined && 'kept' in last) last.kept.push(segment.number);
      else stretches.push({ kept: [segment.number] });
    } else if (last !== undefined && 'sent' in last) last.sent.push(entry);
    else stretches.push({ sent: [entry] });
  }
  return stretches;
}
