import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isLitter } from '../../folder/index.ts';
import type { FileChange, Source } from '../../model/index.ts';

/** The first bytes of ELF, ar, Mach-O and Java class files, and of Windows programs, in hexadecimal. */
const COMPILED = /^(7f454c46|213c6172|c[ef]faedfe|cafebabe|4d5a9000)/;
const PRODUCT =
  /(^|\/)(config\.(log|status)|stamp-h1|CMakeCache\.txt|cmake_install\.cmake|[^/]+\.(o|lo|la|pyc|gcda|gcno|gch))$/;
const PRODUCTS_FOLDER =
  /(^|\/)(CMakeFiles|\.deps|\.libs|autom4te\.cache|node_modules|\.gradle|[^/]+\.(dSYM|egg-info))\//;

/**
 * Tells what a build left in a copy of the source from what its author changed. A text file that the source has is never
 * taken for built, since a repair may well be in a generated file.
 */
export function builtFileTest(
  changes: readonly FileChange[],
  source: Source,
  artifacts: readonly string[],
): (change: FileChange) => boolean {
  const inSource = new Set(source.tree.map(({ path }) => path));
  const added = new Set(changes.flatMap(({ path, before }) => (before === null ? path : [])));
  const isArtifact = artifacts.length === 0 ? () => false : picomatch([...artifacts], { dot: true, windows: false });
  const buildFolders = [
    ...[...added].flatMap((path) => /^(.+\/)(CMakeCache\.txt|build\.ninja)$/.exec(path)?.[1] ?? []),
    ...[...inSource].flatMap((path) =>
      /(^|\/)(pom\.xml|Cargo\.toml)$/.test(path) ? posix.join(path, '../target/') : [],
    ),
  ].filter((folder) => ![...inSource].some((path) => path.startsWith(folder)));
  const isConfigured = (path: string): boolean =>
    (added.has('config.status') && inSource.has(`${path}.in`)) ||
    (added.has('CMakeCache.txt') && posix.basename(path) === 'Makefile');
  const isDependencyList = (path: string): boolean => path.endsWith('.d') && added.has(path.replace(/d$/, 'o'));

  return ({ path, before, after }) => {
    const content = (after ?? before)?.content ?? Buffer.alloc(0);
    if (COMPILED.test(content.toString('hex', 0, 4))) return true;
    if (before !== null) return content.includes(0) && (isArtifact(path) || PRODUCT.test(path));
    return (
      isArtifact(path) ||
      path.split('/').some(isLitter) ||
      [PRODUCT, PRODUCTS_FOLDER].some((pattern) => pattern.test(path)) ||
      buildFolders.some((folder) => path.startsWith(folder)) ||
      isConfigured(path) ||
      isDependencyList(path)
    );
  };
}
