import type { FileKind } from './file-kind.ts';

const MARKERS = {
  slash: /\\.|["'`]|\/\/|\/\*/g,
  hash: /\\.|["']|(?<=^|[\s;)])#/g,
  python: /\\.|"""|'''|["']|#/g,
  cmake: /\\.|"|#\[\[|#/g,
  markup: /<!--/g,
};
const BLOCK_ENDS = new Map([
  ['/*', '*/'],
  ['"""', '"""'],
  ["'''", "'''"],
  ['#[[', ']]'],
  ['<!--', '-->'],
]);

function markersOf(kind: FileKind, path: string): RegExp {
  if (kind === 'c' || kind === 'curly') return MARKERS.slash;
  if (kind === 'python' || kind === 'cmake') return MARKERS[kind];
  return path.endsWith('.xml') ? MARKERS.markup : MARKERS.hash;
}

/** Consecutive lines without their comments. Python's triple-quoted strings count as comments. */
export function stripComments(lines: readonly string[], kind: FileKind, path: string, fromStart: boolean): string[] {
  const markers = markersOf(kind, path);
  let blockEnd = fromStart ? null : openBlock(lines, kind);
  return lines.map((line) => {
    if (kind === 'spec' || kind === 'shell') if (/^\s*%?dnl\b/.test(line)) return '';
    let code = '';
    let from = 0;
    let at = 0;
    let quote: string | null = null;
    for (;;) {
      if (blockEnd !== null) {
        const end = line.indexOf(blockEnd, at);
        if (end < 0) return code;
        from = at = end + blockEnd.length;
        blockEnd = null;
      }
      markers.lastIndex = at;
      const found = markers.exec(line);
      if (found === null) return code + line.slice(from);
      const [marker] = found;
      at = found.index + marker.length;
      if (marker.startsWith('\\')) continue;
      if (quote !== null) quote = marker.startsWith(quote) ? null : quote;
      else if (/^["'`]$/.test(marker)) quote = marker;
      else {
        code += `${line.slice(from, found.index)} `;
        blockEnd = BLOCK_ENDS.get(marker) ?? null;
        if (blockEnd === null) return code;
      }
    }
  });
}

/** A hunk may begin inside a block comment; then it shows the block's end before any beginning. */
function openBlock(lines: readonly string[], kind: FileKind): string | null {
  if (kind === 'python') {
    const first = lines.findIndex((line) => line.includes('"""'));
    const closes = /(^|[^\s(=,rfb])\s?"""$/.test(lines[first]?.trim() ?? '') && !/""".*"""/.test(lines[first] ?? '');
    return closes && !/[:(]$/.test(lines[first - 1]?.trimEnd() ?? '') ? '"""' : null;
  }
  if (kind !== 'c' && kind !== 'curly') return null;
  const first = lines.find((line) => line.includes('/*') || line.includes('*/'));
  return first !== undefined && !first.includes('/*') && !first.includes('"') ? '*/' : null;
}
