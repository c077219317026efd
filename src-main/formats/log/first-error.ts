import { isSuspect, MAY_HOLD_ERROR, toolOfError, withoutTimePrefix } from './error-patterns.ts';
import type { LogFile } from './log-file.ts';
import { withoutColours, type LogRow } from './rows.ts';

// These only report that a command failed, and Ninja does so before the command's own output.
const MESSENGERS = new Set(['make', 'rpmbuild', 'dpkg']);
const ROWS_AFTER_NINJA = 200;

/** Shows people where to start reading a log. No verdict depends on it. */
export interface LogError {
  row: number;
  line: number;
  tool: string;
  text: string;
}

function plainText(row: LogRow): string {
  return withoutTimePrefix(withoutColours(row.text));
}

function errorAt(row: LogRow, index: number): LogError | null {
  const text = plainText(row);
  const tool = row.continues || !MAY_HOLD_ERROR.test(text) ? null : toolOfError(text);
  return tool === null ? null : { row: index, line: row.line, tool, text };
}

async function traceCause(log: LogFile, error: LogError): Promise<LogError> {
  if (error.tool === 'Ninja') {
    const after = await log.rows(error.row + 1, ROWS_AFTER_NINJA);
    return after.map((row, index) => errorAt(row, error.row + 1 + index)).find((found) => found !== null) ?? error;
  }
  const [before] = MESSENGERS.has(error.tool) && error.row > 0 ? await log.rows(error.row - 1, 1) : [];
  return before !== undefined && isSuspect(plainText(before))
    ? { row: error.row - 1, line: before.line, tool: 'shell', text: plainText(before) }
    : error;
}

export async function findFirstError(log: LogFile): Promise<LogError | null> {
  for await (const block of log.blocks(0)) {
    if (!MAY_HOLD_ERROR.test(withoutColours(block.text()))) continue;
    for (const [index, row] of block.rows().entries()) {
      const error = errorAt(row, block.firstRow + index);
      if (error !== null) return traceCause(log, error);
    }
  }
  return null;
}
