import type { Source } from '../../model/index.ts';
import { linesOf } from './diffs.ts';
import type { FileDiff, Row } from './types.ts';

const MAX_FILE_BYTES = 1 << 20;
const MAX_PASSAGES = 50;
const MAX_TRIES = 1000;

/** Where a hunk's old lines stand in the file, if they stand in one place only. */
function placeOf(wanted: readonly string[], lines: readonly string[], from: number): number | null {
  const starts = lines.flatMap((text, at) => (at >= from && text === wanted[0] ? [at] : []));
  if (starts.length > MAX_TRIES) return null;
  const [place = null, ...others] = starts.filter((at) => wanted.every((text, by) => lines[at + by] === text));
  return others.length === 0 ? place : null;
}

/**
 * Fills in the lines between the hunks of a carried patch from the source, so that the rules see the file's kind, its
 * sections and its conditions as they do for a direct edit. The hunks are left as they are if one of them does not fit.
 */
export function completed(file: FileDiff, source: Source | null): FileDiff {
  if (file.carrier === null || file.whole || file.passages.length > MAX_PASSAGES) return file;
  const state = source?.read(file.path) ?? null;
  const [first] = file.passages[0]?.rows ?? [];
  if (state === null || first === undefined || state.content.length > MAX_FILE_BYTES) return file;
  const lines = linesOf(state);
  // The carrier does not hold these lines, so a finding on one of them points at the first hunk.
  const between = (from: number, to?: number): Row[] =>
    lines.slice(from, to).map((text) => ({ ...first, sign: ' ', text }));
  const parts: Row[][] = [];
  let next = 0;
  for (const { rows } of file.passages) {
    const old = rows.filter(({ sign }) => sign !== '+').map(({ text }) => text);
    const place = placeOf(old, lines, next);
    if (place === null) return file;
    parts.push(between(next, place), rows);
    next = place + old.length;
  }
  return { ...file, whole: true, passages: [{ heading: '', rows: [...parts.flat(), ...between(next)] }] };
}
