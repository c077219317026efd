import { applyPatch } from '../formats/patch/index.ts';
import { OrganizerFault } from '../lib/index.ts';
import { loadTree, openSource, overlayTree, type Blobs, type CaseVersion, type Tree } from '../model/index.ts';

/** The source with the organizer's fix; null when the case has none. */
export function referenceTree(blobs: Blobs, version: CaseVersion): Tree | null {
  if (version.reference === null) return null;
  const source = openSource(blobs, loadTree(blobs, version.source));
  const result = applyPatch(blobs.read(version.reference), source, { strict: false });
  if (result.status === 'applied') return overlayTree(blobs, source.tree, result.changes);
  const cause = result.status === 'empty' ? 'It is empty.' : result.failure.message;
  throw new OrganizerFault('broken-case', `cases/${version.id}/reference.diff does not apply. ${cause}`);
}
