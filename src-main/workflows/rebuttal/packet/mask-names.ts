// A shorter name is more likely a variable than a signature.
const SHORTEST_NAME = 3;
const COMMENT = /^\+\s*(\/\/|\/\*|\* |#(?!\s*(include|define|undef|if|el|endif|pragma)|[![]))|\s(\/\/|\/\*|#)\s/;

/** Read as Latin-1, so that a diff in any encoding keeps its bytes. */
function patternOf(names: readonly string[]): RegExp | null {
  const words = [...new Set(names)]
    .filter((name) => name.length >= SHORTEST_NAME)
    .sort((a, b) => b.length - a.length)
    .map((name) =>
      Buffer.from(name)
        .toString('latin1')
        .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
    );
  return words.length === 0 ? null : new RegExp(`(?<![a-z0-9])(${words.join('|')})(?![a-z0-9])`, 'gi');
}

/** Takes teams' and members' names out of the comments that a diff adds. Code and paths must stay, so names `left` are reported. */
export function maskNames(diff: Buffer, names: readonly string[]): { diff: Buffer; left: string[] } {
  const pattern = patternOf(names);
  if (pattern === null) return { diff, left: [] };
  const left = new Set<string>();
  const masked = diff.toString('latin1').replace(/(?<=^|\n)\+[^\n]*/g, (line) => {
    const start = (line.startsWith('+++ ') ? null : COMMENT.exec(line))?.index ?? line.length;
    const closes = line.indexOf('*/', start);
    const end = closes < 0 ? line.length : closes;
    return line.replace(pattern, (name, _word, at: number) => {
      if (at >= start && at < end) return '[team]';
      left.add(Buffer.from(name, 'latin1').toString());
      return name;
    });
  });
  return { diff: Buffer.from(masked, 'latin1'), left: [...left] };
}
