import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findChild, isFolder, problemOf, readAgent } from '../../folder/index.ts';
import { InputError, writeZipInOrder, ZIP_MODES } from '../../lib/index.ts';
import { loadTree, type Blobs, type TreeRef } from '../../model/index.ts';
import { MANIFEST_FILE } from './manifest.ts';

export const PACKED_NAME = 'agent-submission.zip';

/** Reads an agent's folder or zip, or the entry folder that holds one. */
export async function readAgentAt(path: string, blobs: Blobs): ReturnType<typeof readAgent> {
  if (!existsSync(path))
    throw new InputError('There is no such file.', "Give an agent's folder or zip.", { file: path });
  try {
    const isEntry = isFolder(path) && !existsSync(join(path, MANIFEST_FILE));
    return await readAgent((isEntry ? findChild(path, 'agent', PACKED_NAME)?.path : null) ?? path, blobs);
  } catch (error) {
    const problem = problemOf(error, path);
    throw new InputError(problem.cause, problem.cure, problem);
  }
}

/** Equal files give equal bytes, and so one version. A zip that was packed earlier is left out. */
export function packAgent(blobs: Blobs, files: TreeRef): Promise<Buffer> {
  return writeZipInOrder(
    loadTree(blobs, files).flatMap((entry) => {
      if (entry.kind !== 'file' || entry.path === PACKED_NAME) return [];
      return {
        name: entry.path,
        bytes: blobs.read(entry.blob),
        mode: ZIP_MODES[entry.executable ? 'executable' : 'file'],
      };
    }),
  );
}
