import {
  compareText,
  decompress,
  isAr,
  isTar,
  LONGEST_NAME_BYTES,
  messageOf,
  walkAr,
  walkTarMembers,
  type Bytes,
  type Spend,
} from '../../lib/index.ts';
import type { Artifact } from '../../model/index.ts';
import { MOST_NAME_CHARACTERS } from './listing.ts';
import { readMachineCode } from './machine-code.ts';
import { isDeb, isRpm, openDeb, openRpm } from './packages.ts';

const MOST_MEMBERS = 200_000;
const TARBALL = /\.(?:tar(?:\.(?:gz|xz|zst|bz2))?|tgz|txz|tbz2?)$/i;

/** The judge's own disk failed, which is no fault of the artifact. */
function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}

/** Gathers what one artifact holds. Packages and archives are opened one level deep, and libraries in them too. */
class Inspection {
  readonly architectures = new Set<string>();
  readonly symbols = new Set<string>();
  readonly members: string[] = [];
  declaredArchitecture: string | null = null;
  private readonly spend: Spend;
  private memberCount = 0;
  /** Once this is used up, the listing keeps none of the names anyway. */
  private nameRoom = MOST_NAME_CHARACTERS;

  constructor(spend: Spend) {
    this.spend = spend;
  }

  async read(path: string, content: Bytes): Promise<void> {
    const visit = (name: string, member: Bytes): Promise<void> => this.readMember(name, member);
    if (isDeb(content) || isRpm(content)) {
      const { architecture, walk } = isDeb(content) ? await openDeb(content, this.spend) : openRpm(content, this.spend);
      this.declaredArchitecture = architecture;
      await walk(visit);
    } else if (/\.(?:[ud]?deb|rpm)$/i.test(path)) throw new Error('it is not a package');
    else if (TARBALL.test(path) || isTar(content)) await walkTarMembers(decompress(content, this.spend), visit);
    else if (isAr(content)) await walkAr(content, this.spend, visit);
    else this.readCode(content);
  }

  private async readMember(name: string, content: Bytes): Promise<void> {
    if (++this.memberCount > MOST_MEMBERS) throw new Error(`it holds more than the limit of ${MOST_MEMBERS} files`);
    if (this.nameRoom >= 0) this.members.push(name.slice(0, LONGEST_NAME_BYTES).replace(/^\.?\//, ''));
    this.nameRoom -= name.length;
    try {
      if (isAr(content)) await walkAr(content, this.spend, (_name, object) => this.readCode(object));
      else this.readCode(content);
    } catch (error) {
      if (isSystemError(error)) throw error;
      throw new Error(`${name.slice(0, 200)} in it is broken: ${messageOf(error)}`, { cause: error });
    }
  }

  private readCode(content: Bytes): void {
    const code = readMachineCode(content);
    if (code === null) return;
    this.architectures.add(code.architecture);
    for (const symbol of code.symbols) {
      if (this.nameRoom < 0 || this.symbols.has(symbol)) continue;
      this.symbols.add(symbol);
      this.nameRoom -= symbol.length;
    }
  }
}

/** The content comes from an entry, so whatever is wrong with it is a `defect` of the artifact, and never thrown. */
export async function inspectArtifact(path: string, content: Bytes, spend: Spend): Promise<Artifact> {
  const found = new Inspection(spend);
  const defect = await found.read(path, content).then(
    () => null,
    (error: unknown) => {
      if (isSystemError(error)) throw error;
      return messageOf(error);
    },
  );
  return {
    path,
    bytes: content.length,
    architectures: [...found.architectures].sort(compareText),
    declaredArchitecture: found.declaredArchitecture,
    members: found.members.sort(compareText),
    symbols: [...found.symbols].sort(compareText),
    ...(defect === null ? {} : { defect }),
  };
}
