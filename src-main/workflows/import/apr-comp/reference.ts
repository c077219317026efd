import { applyPatch, renderDiff } from '../../../formats/patch/index.ts';
import { toUtf8 } from '../../../lib/index.ts';
import { openSource, type Blobs, type FileChange, type Tree } from '../../../model/index.ts';
import type { Task } from './task.ts';

/** The fix's header names two files by the paths of its author's machine; it is meant for the source file. */
function aimAt(patch: Buffer, path: string): Buffer {
  const name = Buffer.from(path).toString('latin1');
  const text = toUtf8(patch).bytes.toString('latin1');
  return Buffer.from(
    text.replace(/^--- .*?(\r?\n)\+\+\+ [^\r\n]*/m, (_all, end: string) => `--- a/${name}\t${end}+++ b/${name}\t`),
    'latin1',
  );
}

function changesOf(task: Task, tree: Tree, blobs: Blobs): FileChange[] {
  const source = openSource(blobs, tree);
  const folder = openSource(blobs, task.folder);
  const patch = folder.read('dev-patch/solution.patch')?.content;
  for (const bytes of patch === undefined ? [] : [aimAt(patch, task.source_file), patch]) {
    const application = applyPatch(bytes, source, { strict: false });
    if (application.status === 'applied') return application.changes;
  }
  const before = source.read(task.source_file);
  const fixed =
    folder.read(task.reference_file ?? '') ?? openSource(blobs, task.program).read(task.reference_file ?? '');
  if (before === null || fixed?.kind !== 'file' || fixed.content.equals(before.content)) return [];
  return [{ path: task.source_file, before, after: { ...before, content: fixed.content } }];
}

/** The developer's patch, or else the change to the reference file, as a clean diff. */
export function referenceOf(task: Task, source: Tree, blobs: Blobs): Buffer | null {
  const changes = changesOf(task, source, blobs);
  return changes.length === 0 ? null : renderDiff(changes);
}
