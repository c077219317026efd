import { loadTree, sortTree, type Blobs, type CaseVersion, type ImageSource } from '../../model/index.ts';
import { storedLock } from './dependency-lock.ts';

/** A Dockerfile sees the extras and `source/`. Tests and the reference stay out, since teams' code runs in the image. */
export function imageSourceOf({ settings, source, extras }: CaseVersion, blobs: Blobs): ImageSource {
  if (settings.image !== undefined) return { kind: 'image', name: settings.image };
  if (settings.packages !== undefined) return { kind: 'packages', packages: settings.packages };
  if (settings.dockerfile === undefined) {
    // The lock is looked at last, since a control's own image takes the place of the case's lock.
    const lock = storedLock(blobs, { settings, extras });
    return lock === null ? { kind: 'packages', packages: [] } : { kind: 'lock', lock };
  }
  const sources = loadTree(blobs, source).map((entry) => ({ ...entry, path: `source/${entry.path}` }));
  return {
    kind: 'dockerfile',
    dockerfile: settings.dockerfile,
    context: sortTree([...loadTree(blobs, extras), ...sources]),
  };
}
