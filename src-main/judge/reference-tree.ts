import type { Blobs } from '../model/blobs.ts';
import { OrganizerFault } from '../model/errors.ts';
import { loadTree, openSource, overlayTree, type Tree } from '../model/tree.ts';
import { applyPatch } from '../patch/apply.ts';
import type { CaseVersion } from '../model/roster.ts';

/** The source with the organizer's fix; null when the case has none. */
export function referenceTree(blobs: Blobs, version: CaseVersion): Tree | null {
  if (version.reference === null) return null;
  const source = openSource(blobs, loadTree(blobs, version.source));
  const result = applyPatch(blobs.read(version.reference), source, { strict: false });
  if (result.status === 'applied') return overlayTree(blobs, source.tree, result.changes);
  const cause = result.status === 'empty' ? 'It is empty.' : result.failure.message;
  throw new OrganizerFault('broken-case', `cases/${version.id}/reference.diff does not apply. ${cause}`);
}
