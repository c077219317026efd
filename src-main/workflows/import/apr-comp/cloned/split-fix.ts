import { posix } from 'node:path';
import { changesBetween, checkPaths, renderDiff } from '../../../../formats/patch/index.ts';
import { InputError } from '../../../../lib/index.ts';
import { openSource, type Blobs, type FileChange, type Tree, type TreeEntry } from '../../../../model/index.ts';
import type { ClonedTask } from './cloned-task.ts';

export interface SplitFix {
  source: Tree;
  reference: Buffer;
  notes: string[];
}

/** The tests and the build's own files lie in the source, so a patch may touch only the program's code. */
export function policyOf(task: ClonedTask): { allowed: string[]; forbidden: string[] } {
  if (task.usesMaven) return { allowed: [posix.join(task.source_directory, '**')], forbidden: [] };
  const others = task.source_file_list.filter((path) => !/\.[ch]$/.test(path));
  return { allowed: ['**/*.c', '**/*.h', ...others], forbidden: ['**/test/**', '**/tests/**'] };
}

/** Whether a file is a copy of a fixed file, or a diff with the longest line that the fix adds or removes. */
function holdsFix(fixedBlobs: ReadonlySet<string>, reference: Buffer, blobs: Blobs): (entry: TreeEntry) => boolean {
  const lines = reference.toString('latin1').match(/^(?!\+\+\+ |--- )[+-][^\r\n]*/gm) ?? [];
  const longest = lines.reduce((best, line) => (line.length > best.length ? line : best), '');
  return (entry) => {
    if (entry.kind !== 'file' || entry.bytes === 0) return false;
    if (fixedBlobs.has(entry.blob)) return true;
    const content = blobs.read(entry.blob);
    return content.includes('\n@@ -') && content.includes(`\n${longest}`, 0, 'latin1');
  };
}

/**
 * The reference is the part of the fix that a team's patch may make too. Test data that came with the fix goes into the
 * source, since no patch could pass without it.
 */
export function splitFix(task: ClonedTask, buggy: Tree, fixed: Tree): SplitFix {
  const { blobs } = task;
  const changes = changesBetween(openSource(blobs, buggy), openSource(blobs, fixed));
  const pathsOf = (some: readonly FileChange[]): Set<string> => new Set(some.map(({ path }) => path));
  const ofCode = changes.filter((change) => checkPaths([change], policyOf(task)) === null);
  if (ofCode.length === 0) throw new InputError('Its fix changes no code of the program.', 'Write this case yourself.');
  const others = changes.filter((change) => !ofCode.includes(change));
  const codePaths = pathsOf(ofCode);
  const testPaths = pathsOf(others.filter(({ path }) => /(^|\/)tests?\//.test(path)));
  const leftOut = others.map(({ path }) => path).filter((path) => !testPaths.has(path));
  const whole = [
    ...buggy.filter(({ path }) => !testPaths.has(path)),
    ...fixed.filter(({ path }) => testPaths.has(path)),
  ];

  const reference = renderDiff(ofCode);
  const fixedBlobs = fixed.flatMap((entry) => (entry.kind === 'file' && codePaths.has(entry.path) ? entry.blob : []));
  const isLeak = holdsFix(new Set(fixedBlobs), reference, blobs);
  // A fix that moves a file has the same content on both of its sides.
  const leaks = whole.filter((entry) => !codePaths.has(entry.path) && isLeak(entry)).map(({ path }) => path);
  const notes = [
    ...(leftOut.length > 0 ? [`Left out of the reference, as no patch may touch them: ${leftOut.join(', ')}.`] : []),
    ...(leaks.length > 0 ? [`Left out of the source, as they hold the fix: ${leaks.join(', ')}.`] : []),
  ];
  return { source: whole.filter(({ path }) => !leaks.includes(path)), reference, notes };
}
