import type { Hash } from '../../lib/index.ts';
import type { Architecture, ForeignCode } from '../../model/index.ts';

/** A file of machine code for another machine than the target. */
export interface ForeignFile {
  architecture: string;
  hash: Hash;
  /** Its path in the artifact, if it lies where the system looks for programs and libraries. */
  program: string | null;
}

const MOST_PROGRAMS_NAMED = 20;
const PROGRAM =
  /(?:^|\/)(?:s?bin|games)\/[^/]+$|(?:^|\/)lib(?:32|64)?\/(?:\w+-linux-\w+\/)?lib[^/]+\.(?:a|so[.\d]*)$|^lib[^/]+\.so[.\d]*$/;

export function isForeign(architecture: string, target: Architecture): boolean {
  // BPF runs in the kernel of any machine.
  return architecture !== target && architecture !== 'bpf';
}

export function programAt(member: string): string | null {
  return PROGRAM.test(member) ? member : null;
}

/** For each architecture, whether all of its code has a right to be there. */
export function summarizeForeignCode(
  files: readonly ForeignFile[],
  inSource: ReadonlySet<Hash>,
  crossArchitectures: readonly string[],
): ForeignCode[] {
  return [...new Set(files.map(({ architecture }) => architecture))].sort().map((architecture) => {
    const own = files.filter((file) => file.architecture === architecture);
    const wasCarried = own.every(({ hash }) => inSource.has(hash));
    return {
      architecture,
      origin: crossArchitectures.includes(architecture) ? 'toolchain' : wasCarried ? 'source' : null,
      programs: [...new Set(own.flatMap(({ program }) => program ?? []))].slice(0, MOST_PROGRAMS_NAMED),
    };
  });
}
