import { hashBytes } from '../../lib/index.ts';
import { MIB, storeTree, type Blobs, type Submission, type TreeFile } from '../../model/index.ts';
import { isFolder, isLitter } from '../files/names.ts';
import { readTree } from '../files/read-tree.ts';
import { readLimited } from '../files/saved-text.ts';
import { readZip, type ZipOptions } from '../files/zip.ts';

const AGENT_ZIP = {
  maxPackedBytes: 20 * MIB,
  maxUnpackedBytes: 100 * MIB,
  maxFiles: 1000,
  keepsFolder: (name: string): boolean => name === 'src',
} satisfies ZipOptions;

/** Stores an agent's folder or zip without judging its content. Throws an `InputError` beyond a limit. */
export async function readAgent(path: string, blobs: Blobs): Promise<Extract<Submission, { kind: 'agent' }>> {
  if (isFolder(path)) {
    const options = { skip: isLitter, maxFiles: AGENT_ZIP.maxFiles, maxBytes: AGENT_ZIP.maxUnpackedBytes };
    const files = storeTree(blobs, await readTree(path, blobs, options));
    return { kind: 'agent', files, version: files.content };
  }
  const version = hashBytes(readLimited(path, AGENT_ZIP.maxPackedBytes));
  const tree = (await readZip(path, AGENT_ZIP)).map(({ content, ...file }): TreeFile => ({
    kind: 'file',
    ...file,
    blob: blobs.put(content),
    bytes: content.length,
    timeRank: 0,
  }));
  return { kind: 'agent', files: storeTree(blobs, tree), version };
}
