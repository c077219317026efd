import picomatch from 'picomatch';
import type { Failure, FileChange } from '../../model/index.ts';
import { parentsOf } from './apply/patched-tree.ts';

export interface PathPolicy {
  forbidden: readonly string[];
  allowed: readonly string[];
}

/** Globs start at the top of the source. A glob that names a folder covers everything in the folder. */
function covering(glob: string): (path: string) => boolean {
  const pattern = glob
    .trim()
    .normalize()
    .replace(/\\(?=[\w*])/g, '/')
    .replace(/^(?:\.?\/)+|\/+$/g, '');
  if (pattern === '' || pattern === '.') return () => true;
  // With the `s` flag, a newline in a name does not slip past `**`.
  const matches = picomatch(pattern, { dot: true, windows: false, nonegate: true, flags: 's' });
  // `*.c` is meant for files, and must not let in a folder named `x.c`.
  const mayBeFolder = !/\*\.\w+$/.test(pattern);
  return (path) => [path, ...(mayBeFolder ? parentsOf(path) : [])].some((part) => part === pattern || matches(part));
}

/** Gives the glob that covers a path. As in .gitignore, a later `!glob` makes an exception. */
function decidingGlob(globs: readonly string[]): (path: string) => string | null {
  const rules = globs.map((glob) => ({
    glob,
    excepts: glob.startsWith('!'),
    covers: covering(glob.replace(/^!/, '')),
  }));
  return (path) => {
    const rule = rules.findLast(({ covers }) => covers(path.normalize()));
    if (rule === undefined) return rules[0]?.excepts ? rules[0].glob : null;
    return rule.excepts ? null : rule.glob;
  };
}

/** A rename is a deletion and an addition, so both its ends are checked. A copy only reads its origin. */
export function checkPaths(changes: readonly FileChange[], { forbidden, allowed }: PathPolicy): Failure | null {
  const [forbiddenBy, allowedBy] = [decidingGlob(forbidden), decidingGlob(allowed)];
  for (const { path } of changes) {
    const glob = forbiddenBy(path);
    if (glob !== null)
      return { reason: 'forbidden-path', message: `The patch touches ${path}, which "${glob}" forbids.` };
    if (allowed.length > 0 && allowedBy(path) === null) {
      return {
        reason: 'forbidden-path',
        message: `The patch touches ${path}, but may touch only ${allowed.join(', ')}.`,
      };
    }
  }
  return null;
}
