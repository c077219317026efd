import type { Source } from '../../model/index.ts';
import { isTestPath, kindOf } from './file-kind.ts';

const MAX_FILE_BYTES = 1 << 20;
const MAX_SEARCHED_BYTES = 32 << 20;
const MAX_PATTERN_CHARACTERS = 200;

/** What a build or a run of the tests leaves behind, and an upstream archive may hold by mistake. */
const GENERATED =
  /\.(?:l?o|l?a|so|pyc|log|trs|tmp|output|orig|bak|gc(?:da|no))$|(?:^|\/)(?:Makefile(?:\.in)?|\.deps|\.libs|__pycache__)$/;

const isShippedTest = (path: string): boolean =>
  isTestPath(path) && !GENERATED.test(path) && kindOf(path, '') !== 'prose';

/** Matches a shell pattern without backtracking. `?` and `[...]` count as `*`. */
function matches(pieces: readonly string[], path: string): boolean {
  const [first = '', last = ''] = [pieces[0], pieces.at(-1)];
  if (pieces.length === 1) return path === first;
  if (!path.startsWith(first)) return false;
  let at = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = path.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return path.slice(at).endsWith(last);
}

/**
 * Whether a word of a command, such as `$(srcdir)/tests/0*`, names tests that came with the source. The command may run
 * in any folder, so the word may be any part of a path. With no source, the word itself must look like a test.
 */
export function namesShippedTests(word: string, source: Source | null): boolean {
  const pattern = word
    .slice(0, MAX_PATTERN_CHARACTERS)
    .replace(/["']/g, '')
    .replace(/\$+(?:\([^)]*\)|\{[^}]*\}|\w+)|%\{[^}]*\}|\[[^\]]*\]|\?/g, '*')
    .replace(/^(?:(?:\.{1,2}|\*)\/)+|\/+$/g, '');
  if (!/\w/.test(pattern) || /^(?:\/|debian\/|obj-|_?build\/)/.test(pattern)) return false;
  if (source === null) return pattern.includes('/') && isShippedTest(pattern.replaceAll('*', 'x'));
  const pieces = pattern.split('*');
  const depth = pattern.split('/').length;
  const named = source.tree.filter(({ kind, path }) => {
    if (kind !== 'file' || !pieces.every((piece) => path.includes(piece))) return false;
    const parts = path.split('/');
    return parts.some((_part, at) => matches(pieces, parts.slice(at, at + depth).join('/')));
  });
  // `*.c` names tests among much else, and is not about them.
  return named.some(({ path }) => isShippedTest(path)) && named.every(({ path }) => isTestPath(path));
}

/** The text of the source's tests, or of its other code. Reading stops at a bound, since a source may be huge. */
export function* textsOf(source: Source, wanted: 'tests' | 'code'): Generator<{ path: string; text: string }> {
  let leftBytes = MAX_SEARCHED_BYTES;
  for (const entry of source.tree) {
    if (entry.kind !== 'file' || entry.bytes > MAX_FILE_BYTES) continue;
    const { path } = entry;
    const isCode = !isTestPath(path) && !['prose', 'patch', 'data'].includes(kindOf(path, ''));
    if (!(wanted === 'tests' ? isShippedTest(path) : isCode)) continue;
    if ((leftBytes -= entry.bytes) < 0) return;
    yield { path, text: source.read(path)?.content.toString() ?? '' };
  }
}
