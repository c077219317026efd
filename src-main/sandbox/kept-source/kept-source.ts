// A large source is kept on the engine as its tar archive, cut into segments. A sandbox joins the segments that a patch
// left alone with the entries that the judge sends. So tar reads the very bytes that it would have been sent, and the
// files, their times and modes, and the order of each folder cannot differ.
import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { hashValue, type Hash } from '../../lib/index.ts';
import { loadTree, MIB, type Blobs, type Tree, type TreeRef } from '../../model/index.ts';
import { addToTar, packEntries, packedBytes } from '../archive.ts';
import { costInBytes, cutIntoSegments, SEGMENT_BYTES } from './segments.ts';

/** Where a runner that keeps sources shows the content of `packSegments`, read-only. */
export const KEPT_SOURCE_FOLDER = '/patchcourt-source';

// A smaller source is sent in less time than it takes to make a volume.
const LEAST_BYTES = 16 * MIB;
const UNLISTED_FOLDER = 'segments';
// A build could come to rely on the unpatched files, which other runners do not have. So it cannot learn their path.
const SECRET = randomUUID();

export interface KeptSource {
  id: Hash;
  blobs: Blobs;
  segments: readonly Tree[];
  /** Of the segments' files, within `KEPT_SOURCE_FOLDER`. Each file is named by its number. */
  folder: string;
}

/** Null for a source that is too small to gain from being kept. */
export function keptSourceOf(blobs: Blobs, ref: TreeRef): KeptSource | null {
  const source = loadTree(blobs, ref);
  if (source.reduce((sum, entry) => sum + costInBytes(entry), 0) < LEAST_BYTES) return null;
  const folder = `${UNLISTED_FOLDER}/${hashValue([SECRET, ref.manifest])}`;
  return { id: ref.manifest, blobs, segments: cutIntoSegments(source), folder };
}

/** A tar archive with a file for each segment. */
export async function* packSegments({ blobs, segments, folder }: KeptSource): AsyncIterable<Buffer> {
  const archive = pack();
  const fill = async (): Promise<void> => {
    for (const name of [UNLISTED_FOLDER, folder]) await addToTar(archive, { name, type: 'directory', mode: 0o711 }, []);
    for (const [number, segment] of segments.entries()) {
      const [name, chunks, [first]] = [`${folder}/${number}`, packEntries(blobs, segment), segment];
      if (first?.kind === 'file' && first.bytes > SEGMENT_BYTES) {
        await addToTar(archive, { name, size: await packedBytes(first) }, chunks);
      } else {
        const content = await buffer(chunks);
        await addToTar(archive, { name, size: content.length }, [content]);
      }
    }
    archive.finalize();
  };
  fill().catch((error: Error) => archive.destroy(error));
  yield* archive as AsyncIterable<Buffer>;
}
