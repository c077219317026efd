import { isUtf8 } from 'node:buffer';
import { nameMask } from '../../../lib/index.ts';

const ADDED_LINE = /(?<=^|\n)\+[^\n]*/g;
const IDENTIFIER = /[\p{L}\p{N}_]+/gu;
const COMMENT = /^\+\s*(\/\/|\/\*|\* |#(?!\s*(include|define|undef|if|el|endif|pragma)|[![]))|\s(\/\/|\/\*|#)\s/;
const DECLARING =
  'def|function|fn|func|let|const|var|local|void|int|long|short|char|float|double|bool|boolean|auto|size_t|String';

function isInComment(line: string, at: number): boolean {
  const start = (line.startsWith('+++ ') ? null : COMMENT.exec(line))?.index ?? line.length;
  const closes = line.indexOf('*/', start);
  return at >= start && (closes < 0 || at < closes);
}

/** Whether the patch itself declares the identifier, and never reaches for it in a library or names a file after it. */
function isOwn(identifier: string, diff: string): boolean {
  const whole = `${identifier}(?![\\p{L}\\p{N}_])`;
  const declarations = [
    `.*\\b(?:class|define)\\s+${whole}`,
    // In `const Page p` and `long long n`, the word after the keyword is a type.
    `.*\\b(?:${DECLARING})(?:\\[\\])*[ \\t*&]+${whole}[ \\t]*[([=;,:{]`,
    // An assignment or a shell function, but no keyword argument on a line of its own.
    `[ \\t]*${whole}[ \\t]*(?:=(?!=).*[^,\\s][ \\t\\r]*$|\\(\\)\\s*\\{)`,
  ];
  const declared = `^\\+(?:${declarations.join('|')})`;
  const foreign = `(?:(?<!self|this)\\.|::|->|/)${whole}|^(?:\\+\\+\\+ |[^+\\n]).*${identifier}`;
  return new RegExp(declared, 'mu').test(diff) && !new RegExp(foreign, 'mu').test(diff);
}

export interface MaskedPatch {
  diff: Buffer;
  /** The names that are still in it. */
  left: string[];
}

/**
 * Masks names in the comments that a diff adds, and renames the identifiers that it declares. The patch must still
 * do what it did, so a name in a path, a string or a library's identifier is left. `isInCase` looks in the case's files.
 */
export function patchMask(
  names: readonly string[],
): (diff: Buffer, isInCase: (word: string) => boolean) => MaskedPatch {
  const maskComments = nameMask(names, { mask: (found, at, line) => (isInComment(line, at) ? '[team]' : found) });
  const maskIdentifier = nameMask(names, { mask: (found) => (/^\p{Lu}/u.test(found) ? 'Team' : 'team') });
  const markNames = nameMask(names, { mask: (found) => `\0${found}\0` });
  return (diff, isInCase) => {
    // Any other encoding is read as Latin-1, which keeps its bytes.
    const encoding = isUtf8(diff) ? 'utf8' : 'latin1';
    const text = diff.toString(encoding).replace(ADDED_LINE, maskComments);
    const renamed = new Map<string, string>();
    const isTaken = (word: string): boolean =>
      text.includes(word) || [...renamed.values()].includes(word) || isInCase(word);
    for (const identifier of new Set(text.match(ADDED_LINE)?.join('\n').match(IDENTIFIER))) {
      const masked = maskIdentifier(identifier);
      if (masked === identifier || !isOwn(identifier, text) || isInCase(identifier)) continue;
      let number = 1;
      while (isTaken(`${masked}${number}`)) number += 1;
      renamed.set(identifier, `${masked}${number}`);
    }
    const masked = text.replace(ADDED_LINE, (line) => line.replace(IDENTIFIER, (word) => renamed.get(word) ?? word));
    const marked = markNames((masked.match(ADDED_LINE) ?? []).join('\n').replaceAll('\0', ''));
    return {
      diff: Buffer.from(masked, encoding),
      left: [...new Set(marked.split('\0').filter((_, at) => at % 2 === 1))],
    };
  };
}
