const WILDCARDS: Record<string, string> = { '**/': '(.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

function patternOf(glob: string): string {
  return glob.replace(/\*\*\/?|[*?]|\{([^{}]*)\}|[.+^$()|[\\]/g, (part, choices?: string) =>
    choices === undefined ? (WILDCARDS[part] ?? `\\${part}`) : choicesOf(choices.split(',')),
  );
}

/** POSIX has no empty alternative, so `{a,}` becomes `(a)?`. */
function choicesOf(globs: readonly string[]): string {
  const filled = globs.filter((glob) => glob !== '').map(patternOf);
  return filled.length === 0 ? '' : `(${filled.join('|')})${filled.length < globs.length ? '?' : ''}`;
}

/**
 * `suite.reports` as a POSIX pattern over what `find .` prints, or nothing if there are none. Of a folder only the .xml
 * and .tap files are taken, since Surefire keeps what the tests printed there too.
 */
export function reportsPattern(globs: readonly string[] = []): string {
  return globs.length === 0 ? '' : `^\\./${choicesOf(globs)}(/.*\\.(xml|tap))?$`;
}
