import { z } from 'zod';
import { compareNatural } from '../../lib/index.ts';
import type { Blobs, KeptFiles } from '../../model/index.ts';
import type { Sandbox } from '../../sandbox/index.ts';
import { PLACES } from '../input/workspace.ts';
import keepProgram from './keep.py?raw';
import { bytesSchema, runInCompanion } from './run-script.ts';

const MOST_FILES = 200;
const KEEP_SECONDS = 600;

const messageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('more') }),
  z.object({ kind: z.literal('file'), path: z.string(), bytes: z.number(), isCut: z.boolean(), data: bytesSchema }),
]);

/** Stores what a tool left in /logs and /output, up to `mostBytes` in all. */
export async function keepFiles(sandbox: Sandbox, blobs: Blobs, mostBytes: number): Promise<KeptFiles> {
  const kept: KeptFiles = { files: [], hasMore: false };
  const folders = [PLACES.logs, PLACES.aprOutput].map((path) => path.slice(1));
  await runInCompanion(sandbox, {
    python: keepProgram,
    args: [String(MOST_FILES), String(Math.ceil(mostBytes)), sandbox.path('/'), ...folders],
    schema: messageSchema,
    timeoutSeconds: KEEP_SECONDS,
    onMessage: (message) => {
      if (message.kind === 'more') kept.hasMore = true;
      else
        kept.files.push({
          path: message.path,
          bytes: message.bytes,
          isCut: message.isCut,
          blob: blobs.put(message.data),
        });
    },
  });
  kept.files.sort((a, b) => compareNatural(a.path, b.path));
  return kept;
}
