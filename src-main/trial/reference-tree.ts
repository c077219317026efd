import { applyPatch, checkPaths, type Application } from '../formats/patch/index.ts';
import { OrganizerFault } from '../lib/index.ts';
import {
  loadTree,
  openSource,
  overlayTree,
  type Blobs,
  type CaseSettings,
  type CaseVersion,
  type Source,
  type Tree,
} from '../model/index.ts';

/**
 * If the source holds only input/, a new file could belong inside that folder or beside it. The organizer's own paths
 * count as written, unless the case lets no patch go there.
 */
function applyReference(diff: Buffer, source: Source, settings: CaseSettings): Application {
  if (source.tree.every(({ path }) => `${path}/`.startsWith('input/'))) {
    const asWritten = applyPatch(diff, source, { strict: false, exactPaths: true });
    if (asWritten.status === 'applied' && checkPaths(asWritten.changes, settings) === null) return asWritten;
  }
  return applyPatch(diff, source, { strict: false });
}

/** The source with the organizer's fix; null when the case has none. */
export function referenceTree(blobs: Blobs, version: CaseVersion): Tree | null {
  if (version.reference === null) return null;
  const source = openSource(blobs, loadTree(blobs, version.source));
  const result = applyReference(blobs.read(version.reference), source, version.settings);
  if (result.status === 'applied') return overlayTree(blobs, source.tree, result.changes);
  const cause = result.status === 'empty' ? 'It is empty.' : result.failure.message;
  throw new OrganizerFault('broken-case', `cases/${version.id}/reference.diff does not apply. ${cause}`);
}
