import { LineType, type DiffLine } from 'diff2html/lib/types';
import { contextLines, gapsOf, type Opening } from './gaps.ts';
import type { ChangedFile, DiffSide } from './read-diff.ts';

// diff2html draws one chunk at a time, and only those in view.
const CHUNK_LINES = 60;
const CHUNK_CHARACTERS = 10_000;

export type DiffLayout = 'side-by-side' | 'line-by-line';

export interface Pin {
  path: string | null;
  line: number | null;
  side: DiffSide;
}

export type DiffItem<P extends Pin> = { key: string } & (
  | { kind: 'file'; file: ChangedFile }
  | { kind: 'gap'; file: ChangedFile; id: string; hidden: number | null; heading: string; edge: 'start' | 'end' | null }
  | { kind: 'lines'; file: ChangedFile; lines: DiffLine[] }
  | { kind: 'pin'; pin: P }
);

export interface DiffView {
  layout: DiffLayout;
  collapsed: ReadonlySet<string>;
  /** By a gap's id. */
  openings: ReadonlyMap<string, Opening>;
  /** The old side's lines, by path. */
  sources: ReadonlyMap<string, readonly string[]>;
}

export function numberOn(line: DiffLine, side: DiffSide): number | undefined {
  return side === 'old' ? line.oldNumber : line.newNumber;
}

/** Runs of removed lines with the added lines that replace them; a context line is a run of its own. */
function runsOf(lines: readonly DiffLine[]): DiffLine[][] {
  const runs: DiffLine[][] = [];
  lines.forEach((line, index) => {
    const before = lines[index - 1]?.type ?? LineType.CONTEXT;
    const joins = line.type === LineType.INSERT ? before !== LineType.CONTEXT : line.type === before;
    if (joins && line.type !== LineType.CONTEXT) runs.at(-1)?.push(line);
    else runs.push([line]);
  });
  return runs;
}

/** Cuts a run into the smallest pieces that still line up. */
function piecesOf(run: DiffLine[], layout: DiffLayout): DiffLine[][] {
  if (layout === 'line-by-line') return run.map((line) => [line]);
  const removed = run.filter((line) => line.type === LineType.DELETE);
  const added = run.slice(removed.length);
  return Array.from({ length: Math.max(removed.length, added.length) }, (_, index) =>
    [removed[index], added[index]].filter((line) => line !== undefined),
  );
}

function sizeOf(lines: readonly DiffLine[]): number {
  return lines.reduce((sum, line) => sum + line.content.length, 0);
}

/** Takes the pins that it places out of `waiting`. */
function layOutFile<P extends Pin>(file: ChangedFile, view: DiffView, waiting: Map<P, string>): DiffItem<P>[] {
  const items: DiffItem<P>[] = [];
  const pinned = new Map<string, P[]>();
  for (const pin of waiting.keys()) pinned.set(pin.side + pin.line, [...(pinned.get(pin.side + pin.line) ?? []), pin]);
  const pinsOn = (lines: DiffLine[]): P[] =>
    pinned.size === 0
      ? []
      : lines.flatMap((line) => [`old${line.oldNumber}`, `new${line.newNumber}`].flatMap((at) => pinned.get(at) ?? []));

  function addLines(lines: readonly DiffLine[]): void {
    let chunk: DiffLine[] | null = null;
    for (const run of runsOf(lines)) {
      const whole = run.length <= CHUNK_LINES && sizeOf(run) <= CHUNK_CHARACTERS && pinsOn(run).length === 0;
      for (const piece of whole ? [run] : piecesOf(run, view.layout)) {
        if (chunk === null || chunk.length >= CHUNK_LINES || sizeOf(chunk) >= CHUNK_CHARACTERS) {
          chunk = [];
          const key = `lines ${piece[0]?.oldNumber} ${piece[0]?.newNumber} ${file.path}`;
          items.push({ key, kind: 'lines', file, lines: chunk });
        }
        chunk.push(...piece);
        for (const pin of pinsOn(piece)) {
          items.push({ key: waiting.get(pin) ?? '', kind: 'pin', pin });
          waiting.delete(pin);
          chunk = null;
        }
      }
    }
  }

  const source = view.sources.get(file.path);
  gapsOf(file, source?.length ?? null).forEach((gap, index) => {
    const block = file.parsed.blocks[index];
    const id = `${index} ${file.path}`;
    const opening = view.openings.get(id) ?? { top: 0, bottom: 0 };
    const top = Math.min(opening.top, gap.length ?? 0);
    const bottom = Math.min(opening.bottom, (gap.length ?? 0) - top);
    const hidden = gap.length === null ? null : gap.length - top - bottom;
    addLines(contextLines(source ?? [], gap, 0, top));
    if (hidden !== 0) {
      const edge = block === undefined ? 'end' : index === 0 ? 'start' : null;
      items.push({ key: `gap ${id}`, kind: 'gap', file, id, hidden, heading: block?.header ?? '', edge });
    }
    addLines(contextLines(source ?? [], gap, (gap.length ?? 0) - bottom, bottom));
    addLines(block?.lines ?? []);
  });
  return items;
}

/** No pin is lost: one whose line is not shown goes under its file's name, and one with no file goes first. */
export function layOut<P extends Pin>(
  files: readonly ChangedFile[],
  pins: readonly P[],
  view: DiffView,
): DiffItem<P>[] {
  const keyed = pins.map((pin, index): [P, string] => [pin, `pin ${index}`]);
  const asItem = ([pin, key]: [P, string]): DiffItem<P> => ({ key, kind: 'pin', pin });
  const paths = new Set<string | null>(files.map((file) => file.path));
  return [
    ...keyed.filter(([pin]) => !paths.has(pin.path)).map(asItem),
    ...files.flatMap((file, index): DiffItem<P>[] => {
      const waiting = new Map(keyed.filter(([pin]) => pin.path === file.path));
      const body = view.collapsed.has(file.path) || file.parsed.isBinary ? [] : layOutFile(file, view, waiting);
      return [{ key: `file ${index}`, kind: 'file', file }, ...[...waiting].map(asItem), ...body];
    }),
  ];
}
