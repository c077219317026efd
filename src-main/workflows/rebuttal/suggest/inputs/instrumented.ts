import { RebuildFailed, withBuilt } from '../../../../adversarial/index.ts';
import type { Tree } from '../../../../model/index.ts';
import { shellScript } from '../../../../sandbox/index.ts';
import type { PreparedCase, Workbench } from '../../../../trial/index.ts';
import instrument from './instrument.sh?raw';

/** Another way to build the reference. An input on which the reference is defined gets the same answer from each. */
export interface Instrumentation {
  flags: string;
  /** What is in memory that was never written. No sanitizer of GCC sees it being read, but the answer then changes. */
  fill: 'zero' | 'pattern';
  /** For the organizer, if this is the best that works. */
  shortfall?: string;
}

const ADDRESS = '-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all';

/** The best first. AddressSanitizer needs its library and terabytes of address space, and traps need neither. */
export const SANITIZED: Instrumentation[] = [
  { flags: ADDRESS, fill: 'pattern' },
  {
    flags: '-fsanitize=undefined -fsanitize-undefined-trap-on-error',
    fill: 'pattern',
    shortfall: 'AddressSanitizer does not work on the reference here, so a stray access to memory may go unseen.',
  },
];
export const ZEROED: Instrumentation = { flags: '', fill: 'zero' };

// glibc fills what it allocates with the complement of this byte.
const PERTURB = { zero: 255, pattern: 1 };
// A leak changes no answer, and the quarantine of freed memory would count against the case's limit.
const ASAN_OPTIONS = 'detect_leaks=0:quarantine_size_mb=8:symbolize=0:max_malloc_fill_size=1048576';

export function isCOrCpp({ version }: PreparedCase, tree: Tree): boolean {
  return version.settings.build !== undefined && tree.some(({ path }) => /\.(c|cc|cpp|cxx|c\+\+)$/i.test(path));
}

function instrumented(prepared: PreparedCase, { flags, fill }: Instrumentation): PreparedCase {
  const { settings } = prepared.version;
  const build = [
    `patchcourt_flags='${flags}' patchcourt_fill=${fill}`,
    shellScript(instrument),
    `(\n${settings.build}\n) && test -e "$patchcourt_wrappers/used"`,
  ].join('\n');
  const run = `export ASAN_OPTIONS=${ASAN_OPTIONS} MALLOC_PERTURB_=${PERTURB[fill]}\n${settings.run}`;
  return { ...prepared, version: { ...prepared.version, settings: { ...settings, build, run } } };
}

/** Calls `use` with the tree so built. Returns false, without calling it, if the build fails or `works` says no. */
export async function withInstrumented(
  { bench, ...target }: { bench: Workbench; tree: Tree; testCount: number },
  instrumentation: Instrumentation,
  works: (built: Workbench) => Promise<boolean>,
  use: (built: Workbench) => Promise<void>,
): Promise<boolean> {
  // QEMU keeps a table of all the address space that AddressSanitizer reserves, and runs out of memory.
  if (bench.prepared.image.emulated && instrumentation.flags === ADDRESS) return false;
  const state = { isUsed: false };
  try {
    await withBuilt(bench, instrumented(bench.prepared, instrumentation), target, async (built) => {
      state.isUsed = await works(built);
      if (state.isUsed) await use(built);
    });
  } catch (error) {
    if (state.isUsed || !(error instanceof RebuildFailed)) throw error;
  }
  return state.isUsed;
}
