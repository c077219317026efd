import { loadTree, sortTree, type Blobs, type CaseVersion, type ImageSource } from '../../model/index.ts';

/** A Dockerfile sees the extras and `source/`. Tests and the reference stay out, since teams' code runs in the image. */
export function imageSourceOf({ settings, source, extras }: CaseVersion, blobs: Blobs): ImageSource {
  if (settings.image !== undefined) return { kind: 'image', name: settings.image };
  if (settings.dockerfile === undefined) return { kind: 'packages', packages: settings.packages ?? [] };
  const sources = loadTree(blobs, source).map((entry) => ({ ...entry, path: `source/${entry.path}` }));
  return {
    kind: 'dockerfile',
    dockerfile: settings.dockerfile,
    context: sortTree([...loadTree(blobs, extras), ...sources]),
  };
}
