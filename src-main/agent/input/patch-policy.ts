import type { CaseSettings, Tree } from '../../model/index.ts';

/**
 * The case's policy for agents that read it as Build-Bench's do: a path must match one allowed pattern as a whole. To
 * them an empty list allows nothing, and `src` does not cover `src/main.c`.
 */
export function spellOutPolicy(
  { allowed, forbidden }: Pick<CaseSettings, 'allowed' | 'forbidden'>,
  source: Tree,
): { allowed_paths: string[]; forbidden_paths: string[] } {
  const spellOut = (glob: string): string => {
    const [, not = '', written = ''] = /^(!?)(?:\.?\/)*(.*)$/s.exec(glob.trim()) ?? [];
    const name = written.replace(/\/+$/, '');
    if (name === '' || name === '.') return `${not}**`;
    const isFolder = name !== written || source.some(({ path }) => path.startsWith(`${name}/`));
    return `${not}${name}${isFolder ? '/**' : ''}`;
  };
  const startsWithAll = allowed[0]?.startsWith('!') ?? true;
  return {
    allowed_paths: [...(startsWithAll ? ['**'] : []), ...allowed.map(spellOut)],
    forbidden_paths: forbidden.map(spellOut),
  };
}
