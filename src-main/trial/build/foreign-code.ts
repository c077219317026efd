import {
  inspectArtifact,
  isOpenedByName,
  summarizeForeignCode,
  type ForeignFile,
} from '../../formats/artifact/index.ts';
import { withBytes, type Hash, type Spend } from '../../lib/index.ts';
import { loadTree, type Artifact } from '../../model/index.ts';
import type { Workbench } from '../workbench.ts';

/** The hashes of the unpatched source's files. Its archives are opened too, as long as a wanted file is not found. */
async function hashesInSource({ store, prepared }: Workbench, wanted: Hash[], spend: Spend): Promise<Set<Hash>> {
  const files = loadTree(store.blobs, prepared.version.source).filter((entry) => entry.kind === 'file');
  const hashes = new Set(files.map(({ blob }) => blob));
  const watch = { target: prepared.image.arch, onForeign: ({ hash }: ForeignFile): void => void hashes.add(hash) };
  for (const { path, blob } of files.filter((file) => isOpenedByName(file.path))) {
    if (wanted.every((hash) => hashes.has(hash))) break;
    await withBytes(store.blobs.stream(blob), (content) => inspectArtifact(path, content, spend, watch));
  }
  return hashes;
}

/** Adds to each artifact where its code for other machines came from. */
export async function traceForeignCode(
  bench: Workbench,
  artifacts: readonly Artifact[],
  foreign: ReadonlyMap<string, ForeignFile[]>,
  spend: Spend,
): Promise<Artifact[]> {
  const wanted = artifacts.flatMap(({ path }) => foreign.get(path) ?? []).map(({ hash }) => hash);
  const inSource = wanted.length === 0 ? new Set<Hash>() : await hashesInSource(bench, wanted, spend);
  return artifacts.map((artifact) => {
    const files = foreign.get(artifact.path) ?? [];
    if (files.length === 0) return artifact;
    return { ...artifact, foreignCode: summarizeForeignCode(files, inSource, bench.prepared.crossArchitectures ?? []) };
  });
}
