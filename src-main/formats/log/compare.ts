import { diffArrays } from 'diff';
import { withoutTimePrefix } from './error-patterns.ts';
import type { LogFile } from './log-file.ts';
import { withoutColours, type LogRow } from './rows.ts';

const WINDOW_ROWS = 5000;
const CONTEXT_ROWS = 3;
// Bounds the work on two logs that have little in common.
const MOST_EDITS = 1500;

export interface LogComparison {
  /** A unified diff; empty when the logs agree. */
  diff: string;
  /** Only this many rows from the first difference were compared; null when all were. */
  limitedToRows: number | null;
}

interface Edit {
  sign: ' ' | '-' | '+';
  text: string;
  oldLine: number;
  newLine: number;
}

/** Takes out what differs between any two runs of one build. */
function essence({ text }: LogRow): string {
  return withoutTimePrefix(withoutColours(text))
    .replace(/\b\d\d:\d\d:\d\d(?:[.,]\d+)?|\b\d+\.\d+ ?(?:s|ms|sec|seconds)\b/g, 'TIME')
    .replace(/\b0x[0-9a-f]{8,}/g, 'ADDRESS')
    .replace(/\/tmp\/[\w.-]+/g, 'TEMPORARY');
}

async function findFirstDifference(before: LogFile, after: LogFile): Promise<number | null> {
  for (let from = 0; ; from += WINDOW_ROWS) {
    const [olds, news] = await Promise.all([before.rows(from, WINDOW_ROWS), after.rows(from, WINDOW_ROWS)]);
    const index = olds.findIndex((old, at) => {
      const fresh = news[at];
      return fresh === undefined || (old.text !== fresh.text && essence(old) !== essence(fresh));
    });
    if (index !== -1) return from + index;
    if (olds.length < WINDOW_ROWS) return olds.length === news.length ? null : from + olds.length;
  }
}

function listEdits(olds: LogRow[], news: LogRow[]): Edit[] {
  const parts = diffArrays(olds.map(essence), news.map(essence), { maxEditLength: MOST_EDITS }) ?? [
    { added: false, removed: true, count: olds.length },
    { added: true, removed: false, count: news.length },
  ];
  const lineAt = (rows: LogRow[], index: number): number => rows[index]?.line ?? (rows.at(-1)?.line ?? 0) + 1;
  let [old, fresh] = [0, 0];
  return parts.flatMap(({ added, removed, count }) =>
    Array.from({ length: count }, (): Edit => {
      const text = withoutColours((removed ? olds[old] : news[fresh])?.text ?? '');
      const lines = { oldLine: lineAt(olds, old), newLine: lineAt(news, fresh) };
      if (!added) old++;
      if (!removed) fresh++;
      return { sign: added ? '+' : removed ? '-' : ' ', text, ...lines };
    }),
  );
}

function renderHunks(edits: Edit[]): string {
  const hunks: Edit[][] = [];
  let open = false;
  edits.forEach((edit, index) => {
    const near = edits.slice(Math.max(0, index - CONTEXT_ROWS), index + CONTEXT_ROWS + 1);
    const shown = near.some(({ sign }) => sign !== ' ');
    if (shown && !open) hunks.push([]);
    if (shown) hunks.at(-1)?.push(edit);
    open = shown;
  });
  return hunks
    .map((hunk) => {
      const without = (other: string): number => hunk.filter(({ sign }) => sign !== other).length;
      const header = `@@ -${hunk[0]?.oldLine},${without('+')} +${hunk[0]?.newLine},${without('-')} @@\n`;
      return header + hunk.map(({ sign, text }) => `${sign}${text}\n`).join('');
    })
    .join('');
}

/** Times, addresses and temporary names do not count as differences. */
export async function compareLogs(before: LogFile, after: LogFile): Promise<LogComparison> {
  const first = await findFirstDifference(before, after);
  if (first === null) return { diff: '', limitedToRows: null };
  const from = Math.max(0, first - CONTEXT_ROWS);
  const [olds, news] = await Promise.all([before.rows(from, WINDOW_ROWS + 1), after.rows(from, WINDOW_ROWS + 1)]);
  const hunks = renderHunks(listEdits(olds.slice(0, WINDOW_ROWS), news.slice(0, WINDOW_ROWS)));
  return {
    diff: `diff --git a/build.log b/build.log\n--- a/build.log\n+++ b/build.log\n${hunks}`,
    limitedToRows: Math.max(olds.length, news.length) > WINDOW_ROWS ? WINDOW_ROWS : null,
  };
}
