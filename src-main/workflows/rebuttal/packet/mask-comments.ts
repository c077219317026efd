import { nameMask } from '../../../lib/index.ts';

const COMMENT = /^\+\s*(\/\/|\/\*|\* |#(?!\s*(include|define|undef|if|el|endif|pragma)|[![]))|\s(\/\/|\/\*|#)\s/;

function isInComment(line: string, at: number): boolean {
  const start = (line.startsWith('+++ ') ? null : COMMENT.exec(line))?.index ?? line.length;
  const closes = line.indexOf('*/', start);
  return at >= start && (closes < 0 || at < closes);
}

/** Masks names in the comments that a diff adds. Code and paths must not change, so the names `left` there are reported. */
export function maskComments(diff: Buffer, names: readonly string[]): { diff: Buffer; left: string[] } {
  const left = new Set<string>();
  const maskLine = nameMask(names, {
    matching: 'bytes',
    spare: (found, at, line) => {
      if (isInComment(line, at)) return false;
      left.add(Buffer.from(found, 'latin1').toString());
      return true;
    },
  });
  // Read as Latin-1, so that a diff in any encoding keeps its bytes.
  const masked = diff.toString('latin1').replace(/(?<=^|\n)\+[^\n]*/g, maskLine);
  return { diff: Buffer.from(masked, 'latin1'), left: [...left] };
}
