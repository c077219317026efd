import {
  allowance,
  checkArtifacts,
  inspectArtifact,
  ArtifactListing,
  type ForeignFile,
} from '../../formats/artifact/index.ts';
import { compareText, streamTar, withBytes, type Bytes, type Spend } from '../../lib/index.ts';
import { loadTree, MIB, type Artifact, type Failure, type Tree } from '../../model/index.ts';
import { shellScript, USE_FILE_TOOLS } from '../../sandbox/index.ts';
import type { Workbench } from '../workbench.ts';
import collect from './collect-artifacts.sh?raw';
import { traceForeignCode } from './foreign-code.ts';
import { posix } from 'node:path';
import picomatch from 'picomatch';

const COLLECT = shellScript(USE_FILE_TOOLS, collect);
const MOST_FOREIGN_FILES = 100_000;
// As for git, a file is binary if it has a zero byte this near its start.
const SNIFFED_BYTES = 8000;

/** A `find -path` pattern that matches at least what the glob does. */
function widen(glob: string): string {
  const literalStart = /^[^{(!@+\\]*/.exec(glob)?.[0] ?? '';
  const pattern = literalStart === glob ? glob : `${literalStart}*`;
  return `./${posix.join('src', pattern).replace(/\*\*\/?/g, '*')}`;
}

/**
 * Recognizes false artifacts, which the build did not make: a file that the patch added, a binary that it put in place
 * of a source file, or a link that it added to a source file. A text that it only edited, such as a script, counts.
 */
function suppliedBy({ store, prepared }: Workbench, tree: Tree): (path: string, content: Bytes) => boolean {
  if (prepared.version.settings.build === undefined) return () => false;
  const original = new Map(loadTree(store.blobs, prepared.version.source).map((entry) => [entry.path, entry]));
  const patched = new Map(tree.map((entry) => [entry.path, entry]));
  const files = tree.filter((entry) => entry.kind === 'file');
  const [sizes, blobs] = [new Set(files.map(({ bytes }) => bytes)), new Set(files.map(({ blob }) => blob))];
  return (path, content) => {
    const [before, entry] = [original.get(path), patched.get(path)];
    if (entry?.kind === 'link')
      return before?.kind !== 'link' && sizes.has(content.length) && blobs.has(content.hash());
    if (entry?.kind !== 'file' || entry.bytes !== content.length) return false;
    const isBrought =
      before?.kind !== 'file' || (before.blob !== entry.blob && content.read(0, SNIFFED_BYTES).includes(0));
    return isBrought && entry.blob === content.hash();
  };
}

/** Takes the expected artifacts out of the sandbox and inspects them here, where the entry cannot lie. */
export async function collectArtifacts(
  bench: Workbench,
  tree: Tree,
): Promise<{ artifacts: Artifact[]; failure: Failure | null }> {
  const { version, limits, image } = bench.prepared;
  const globs = version.settings.artifacts.map((glob) => posix.normalize(glob));
  if (globs.length === 0) return { artifacts: [], failure: null };
  const isSupplied = suppliedBy(bench, tree);
  const listing = new ArtifactListing();
  const foreign = new Map<string, ForeignFile[]>();
  let foreignRoom = MOST_FOREIGN_FILES;
  const timeoutSeconds = Math.max(limits.build_seconds, 600);
  // Bounds how much is decompressed. The content fitted on the build's disk, but several artifacts may each hold a
  // copy.
  const newAllowance = (): Spend => allowance(Math.max(4 * limits.disk_mb, 1024), timeoutSeconds, bench.signal);
  const spend = newAllowance();
  const reader = streamTar(({ name, type, linkname }, chunks) =>
    withBytes(chunks, async (content) => {
      const path = posix.relative('/work/src', posix.join('/work', name));
      const same = type === 'link' ? listing.find(linkname ?? '') : undefined;
      if (same !== undefined) {
        listing.add(name, { ...same, path });
        foreign.set(path, foreign.get(same.path) ?? []);
      }
      if (type !== 'file' || listing.isFull || isSupplied(path, content)) return;
      const files: ForeignFile[] = [];
      // Code that is left out for lack of room could be from anywhere, so none of it is then traced.
      const onForeign = (file: ForeignFile): void => void (--foreignRoom >= 0 && files.push(file));
      listing.add(name, await inspectArtifact(path, content, spend, { target: image.arch, onForeign }));
      if (foreignRoom >= 0) foreign.set(path, files);
    }),
  );
  const collecting = bench.sandbox.exec({
    script: COLLECT,
    args: [bench.work, ...globs.flatMap((glob, at) => [...(at > 0 ? ['-o'] : []), '-path', widen(glob)])],
    onStdout: reader.write,
    timeoutSeconds,
    outputLimitBytes: 2 * limits.disk_mb * MIB,
  });
  // Finish the reader even if the engine failed, so that the reader deletes its temporary file.
  await collecting.catch(() => undefined);
  const whole = await reader.finish();
  const { ending } = await collecting;
  bench.signal.throwIfAborted();
  const isWanted = picomatch(globs, { dot: true });
  const wanted = listing
    .all()
    .filter(({ path }) => isWanted(path))
    .sort((a, b) => compareText(a.path, b.path));
  const artifacts = await traceForeignCode(bench, wanted, foreign, newAllowance());
  bench.signal.throwIfAborted();
  if (ending !== 'exited' || !whole || listing.isFull) {
    return {
      artifacts,
      failure: { reason: 'missing-artifact', message: 'The artifacts are too large or cannot be read.' },
    };
  }
  return { artifacts, failure: checkArtifacts(globs, artifacts, image.arch) };
}
