import { runInNewContext } from 'node:vm';
import picomatch from 'picomatch';
import { codeOf } from '../../lib/index.ts';
import type { AuditPattern, Finding } from '../../model/index.ts';
import type { FileDiff } from '../view/types.ts';
import { excerpt } from './rule.ts';
import { rowsOf } from './text.ts';

const SEARCH_MILLISECONDS = 10_000;

/** An organizer's expression may backtrack without end on an entrant's line, and only a script can be interrupted. */
function search(match: string, lines: string[]): number[] | null {
  const run = (): number[] => {
    const pattern = new RegExp(match);
    return lines.flatMap((line, at) => (pattern.test(line) ? [at] : []));
  };
  try {
    return runInNewContext('run()', { run }, { timeout: SEARCH_MILLISECONDS }) as number[];
  } catch (error) {
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return null;
    throw error;
  }
}

export function matchPattern(files: readonly FileDiff[], pattern: AuditPattern): Finding[] {
  const { id: rule, severity } = pattern;
  const covers = pattern.paths.length === 0 ? () => true : picomatch(pattern.paths, { dot: true, windows: false });
  const side = pattern.on === 'added' ? 'new' : 'old';
  const places = files
    .filter(({ path }) => covers(path))
    .flatMap((file) => rowsOf(file, side === 'new' ? '+' : '-').map((row) => ({ file, row })));
  const found = search(
    pattern.match,
    places.map(({ row }) => row.text),
  );
  if (found === null) {
    const message = 'The pattern took too long on this patch, so it was not checked. Simplify the pattern.';
    return [{ rule, severity: 'review', path: null, line: null, side, message }];
  }
  return found
    .flatMap((at) => places[at] ?? [])
    .map(({ file, row }) => ({
      rule,
      severity,
      path: file.carrier ?? file.path,
      line: side === 'new' ? row.newLine : row.oldLine,
      side: file.carrier === null ? side : 'new',
      message: pattern.message ?? `This matches a pattern of the track: ${excerpt(row.text)}`,
    }));
}
