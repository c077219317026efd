import type { LogFile } from './log-file.ts';
import { withoutColours } from './rows.ts';

const HITS_PER_STEP = 1000;
const BLOCKS_PER_STEP = 500;

/** One step of a search. Steps are short, so that a client shows hits as they come and can give up at any time. */
export interface SearchStep {
  rows: number[];
  /** Where the next step starts; null at the end of the log. */
  next: number | null;
}

/** Finds plain text, through colour codes and across the rows of a long line. A capital letter makes case matter. */
export async function searchLog(log: LogFile, query: string, fromRow: number): Promise<SearchStep> {
  const caseMatters = query !== query.toLowerCase();
  const fold = (text: string): string => (caseMatters ? withoutColours(text) : withoutColours(text).toLowerCase());
  const hits: number[] = [];
  let blocks = 0;
  for await (const block of log.blocks(fromRow)) {
    if (hits.length >= HITS_PER_STEP || blocks++ === BLOCKS_PER_STEP) return { rows: hits, next: block.firstRow };
    const text = block.text();
    const [following] = text.endsWith('\n') ? [] : await log.rows(block.nextRow, 1);
    if (!fold(text + (following?.text ?? '')).includes(query)) continue;
    const rows = block.rows();
    rows.forEach((row, index) => {
      const next = rows[index + 1] ?? following;
      const own = fold(row.text);
      const at = (next?.continues ? own + fold(next.text) : own).indexOf(query);
      if (at !== -1 && at < own.length && block.firstRow + index >= fromRow) hits.push(block.firstRow + index);
    });
  }
  return { rows: hits, next: null };
}
