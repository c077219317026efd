import type { Hash } from '../../lib/index.ts';
import { MIB, type Limits } from '../../model/index.ts';
import { frame, shellScript, UNPACK_SCRIPT, USE_FILE_TOOLS, type SandboxFolder } from '../../sandbox/index.ts';
import type { Workbench } from '../workbench.ts';
import linkCompilers from './link-compilers.sh?raw';
import packCache from './pack-cache.sh?raw';

const FOLDER = '/patchcourt-ccache';
const TRANSFER_SECONDS = 1200;
const LARGEST_BYTES = 512 * MIB;

/** What ccache does in one build. */
export type CcacheUse =
  /** `onFilled` gets null when nothing was compiled or too much; it is not called when the image has no ccache. */
  | { mode: 'fill'; onFilled: (blob: Hash | null) => void }
  /** `direct` trusts the list of headers that a file included last time, where `preprocess` finds them anew. */
  | { mode: 'direct' | 'preprocess'; blob: Hash };

const LINK_COMPILERS = shellScript(linkCompilers);
const PACK = shellScript(USE_FILE_TOOLS, packCache);
const UNPACK = shellScript(USE_FILE_TOOLS, UNPACK_SCRIPT);

/** The largest size of the cache. Its files count as the sandbox's memory. */
function roomOf({ memory_mb }: Limits): number {
  return Math.min((memory_mb * MIB) / 4, LARGEST_BYTES);
}

export function ccacheFolder(limits: Limits): SandboxFolder {
  // Twice the cache's size, so that this folder never fills up and makes the build fail for its disk limit.
  return { path: FOLDER, sizeBytes: 2 * roomOf(limits) };
}

function environmentOf(bench: Workbench, { mode }: CcacheUse): Record<string, string> {
  const common = {
    PATCHCOURT_COMPILERS: `${bench.sandbox.path(FOLDER)}/bin`,
    CCACHE_DIR: `${bench.sandbox.path(FOLDER)}/data`,
    CCACHE_TEMPDIR: bench.sandbox.path('/tmp'),
    CCACHE_NOINODECACHE: '1',
    // Overrides an image's own setting, which could make ccache ignore differences such as __DATE__.
    CCACHE_SLOPPINESS: '',
  };
  if (mode !== 'fill') {
    return {
      ...common,
      CCACHE_READONLY: '1',
      CCACHE_NOSTATS: '1',
      ...(mode === 'preprocess' && { CCACHE_NODIRECT: '1' }),
    };
  }
  // The cache is filled from the broken source. Without -k, make would stop before it had compiled most files.
  return { ...common, MAKEFLAGS: 'k', CCACHE_MAXSIZE: `${Math.floor((0.8 * roomOf(bench.prepared.limits)) / 1024)}Ki` };
}

/** Gives the sandbox its own copy of the cache. Returns the build's environment, or null if ccache cannot be used. */
export async function installCcache(bench: Workbench, use: CcacheUse): Promise<Record<string, string> | null> {
  const { exitCode } = await bench.sandbox.exec({
    ...(use.mode === 'fill'
      ? { script: LINK_COMPILERS }
      : { script: UNPACK, stdin: frame(bench.store.blobs.stream(use.blob)) }),
    args: [bench.sandbox.path(FOLDER)],
    timeoutSeconds: TRANSFER_SECONDS,
    outputLimitBytes: MIB,
  });
  return exitCode === 0 ? environmentOf(bench, use) : null;
}

/** Stores the filled cache. Call this only on a sandbox that has built nothing but the organizer's source. */
export async function takeCcache(bench: Workbench): Promise<Hash | null> {
  const chunks: Buffer[] = [];
  const { exitCode } = await bench.sandbox.exec({
    script: PACK,
    args: [bench.sandbox.path(FOLDER)],
    onStdout: (chunk) => void chunks.push(chunk),
    timeoutSeconds: TRANSFER_SECONDS,
    outputLimitBytes: roomOf(bench.prepared.limits),
  });
  return exitCode === 0 ? bench.store.blobs.put(Buffer.concat(chunks)) : null;
}
