import { Readable } from 'node:stream';
import { MIB, type Tree } from '../../model/index.ts';
import { END_OF_ARCHIVE, frame, packEntries } from '../archive.ts';
import { USE_FILE_TOOLS } from '../images/native/set-up.ts';
import type { Sandbox } from '../sandbox.ts';
import { shellScript, UNPACK_FUNCTION } from '../shell-script.ts';
import findSegments from './find-segments.sh?raw';
import { KEPT_SOURCE_FOLDER, type KeptSource } from './kept-source.ts';
import { stretchesOf } from './segments.ts';
import splice from './splice.sh?raw';

const FIND_SEGMENTS = shellScript(findSegments);
const SPLICE = shellScript(USE_FILE_TOOLS, UNPACK_FUNCTION, splice);
// They become the arguments of one command.
const NUMBERS_IN_ORDER = 1000;

interface Unpacking {
  tree: Tree;
  /** As the sandbox spells it. */
  folder: string;
  /** The programs that the image must have, with spaces between them. */
  tools: string;
  timeoutSeconds: number;
}

/** The input of splice.sh. */
async function* ordersFor({ blobs, segments }: KeptSource, tree: Tree): AsyncIterable<Buffer> {
  for (const stretch of stretchesOf(tree, segments)) {
    if ('sent' in stretch) {
      yield Buffer.from('sent\n');
      yield* frame(packEntries(blobs, stretch.sent));
    } else {
      for (let at = 0; at < stretch.kept.length; at += NUMBERS_IN_ORDER)
        yield Buffer.from(`kept ${stretch.kept.slice(at, at + NUMBERS_IN_ORDER).join(' ')}\n`);
    }
  }
  yield Buffer.from('sent\n');
  yield* frame(Readable.from([END_OF_ARCHIVE]));
  yield Buffer.from('end\n');
}

/**
 * Fills a folder with a tree, and sends only what the kept source lacks. False if that did not work, for whatever
 * reason. The caller then sends the whole tree, so that no failure is ever blamed on this way.
 */
export async function unpackKept(sandbox: Sandbox, source: KeptSource, unpacking: Unpacking): Promise<boolean> {
  const { tree, folder, tools, timeoutSeconds } = unpacking;
  const segments = sandbox.path(`${KEPT_SOURCE_FOLDER}/${source.folder}`);
  const limits = { timeoutSeconds, outputLimitBytes: MIB };
  // This is an exec of its own, since some runtimes never report the end of a script that leaves its input unread.
  const found = await sandbox.exec({ script: FIND_SEGMENTS, args: [segments, tools], ...limits });
  if (found.exitCode !== 0) return false;
  const stdin = ordersFor(source, tree);
  return (await sandbox.exec({ script: SPLICE, args: [segments, folder], stdin, ...limits })).exitCode === 0;
}
