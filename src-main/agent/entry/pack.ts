import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { findChild, isFolder, problemOf, readAgent } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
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
  const zip = new yazl.ZipFile();
  for (const entry of loadTree(blobs, files)) {
    if (entry.kind !== 'file' || entry.path === PACKED_NAME) continue;
    const mode = entry.executable ? 0o100755 : 0o100644;
    zip.addBuffer(blobs.read(entry.blob), entry.path, {
      mode,
      mtime: new Date(2020, 0, 1, 12),
      forceDosTimestamp: true,
    });
  }
  zip.end();
  return buffer(zip.outputStream);
}
