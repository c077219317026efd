import { kindOf } from './file-kind.ts';
import type { FileDiff, Passage, Row } from './types.ts';

const MAX_DEPTH = 3;

/** The file, and what it newly does to other files if it is itself a patch. */
export function withNested(file: FileDiff, depth = 0): FileDiff[] {
  if (file.status === 'deleted' || depth === MAX_DEPTH || !looksLikePatch(file)) return [file];
  return [file, ...readNested(file).flatMap((inner) => withNested(inner, depth + 1))];
}

function looksLikePatch({ path, passages }: FileDiff): boolean {
  const kind = kindOf(path, '');
  return (
    kind === 'patch' || (kind === 'data' && passages.some(({ rows }) => rows.some((row) => /^@@ -\d/.test(row.text))))
  );
}

/** Reads leniently: the outer diff may show only fragments of the inner one. */
function readNested(outer: FileDiff): FileDiff[] {
  const files: FileDiff[] = [];
  const carrier = outer.carrier ?? outer.path;
  // A refreshed patch repeats lines that it had before, and those are not this change's doing.
  const earlier = new Set(
    outer.passages.flatMap(({ rows }) => rows.filter((row) => row.sign === '-').map((row) => row.text)),
  );
  const begin = (path: string, status: FileDiff['status']): FileDiff => {
    const file = { path, status, from: null, whole: status !== 'modified', passages: [], carrier };
    files.push(file);
    return file;
  };
  for (const fragment of outer.passages) {
    const rows = fragment.rows.filter((row) => row.sign !== '-');
    let file: FileDiff | null = null;
    let passage: Passage | null = null;
    if (!outer.whole && (rows[0]?.newLine ?? 0) > 1) {
      passage = { heading: '', rows: [] };
      file = begin(
        /^(?:diff .* |Index: )(\S+)$/.exec(fragment.heading)?.[1] ?? outer.path.replace(/\.\w+$/, '.unknown'),
        'modified',
      );
      file.passages.push(passage);
    }
    for (const [at, row] of rows.entries()) {
      const { text } = row;
      const next = rows[at + 1]?.text ?? '';
      const isNew = row.sign === '+' && !earlier.has(text);
      if (text.startsWith('--- ') && next.startsWith('+++ ')) {
        const [from, to] = [pathIn(text), pathIn(next)];
        const emptied = /^@@ \S+ \+0,0/.test(rows[at + 2]?.text ?? '') && isNew;
        file =
          to === null || emptied
            ? begin(to ?? from ?? '', isNew ? 'deleted' : 'modified')
            : begin(to, from === null ? 'added' : 'modified');
        passage = null;
      } else if (text.startsWith('@@ ') && file !== null) {
        passage = { heading: /^@@[^@]*@@ ?(.*)/.exec(text)?.[1] ?? '', rows: [] };
        file.passages.push(passage);
      } else if (text.trimEnd() === '--' && /^\d/.test(next)) passage = null;
      else if (/^([-+ ]|$)/.test(text) && (isNew || !text.startsWith('-'))) {
        const sign: Row['sign'] = isNew && text.startsWith('+') ? '+' : text.startsWith('-') ? '-' : ' ';
        passage?.rows.push({ sign, text: text.slice(1), oldLine: row.newLine, newLine: row.newLine });
      }
    }
  }
  return files;
}

function pathIn(header: string): string | null {
  const path = header.slice(4).split(/\s/)[0] ?? '';
  return path === '/dev/null' ? null : path.replace(/^[^/]*\//, '');
}
