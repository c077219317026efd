import {
  baseName,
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
import { isForOneArchitecture, type Architecture, type Artifact } from '../../model/index.ts';
import { isForeign, programAt, type ForeignFile } from './foreign-code.ts';
import { MOST_NAME_CHARACTERS } from './listing.ts';
import { readMachineCode } from './machine-code.ts';
import { isDeb, isRpm, openDeb, openRpm } from './packages.ts';

const MOST_MEMBERS = 200_000;
const TARBALL = /\.(?:tar(?:\.(?:gz|xz|zst|bz2))?|tgz|txz|tbz2?)$/i;

/** Hears of each file of code that is not for the target. */
interface ForeignWatch {
  target: Architecture;
  onForeign: (file: ForeignFile) => void;
}

/** Whether its name says that it is an archive which an inspection opens. */
export function isOpenedByName(path: string): boolean {
  return TARBALL.test(path) || /\.(?:a|[ud]?deb|rpm)$/i.test(path);
}

/** The judge's own disk failed, which is no fault of the artifact. */
function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}

/** Gathers what one artifact holds. Packages and archives are opened one level deep, and libraries in them too. */
class Inspection {
  readonly architectures = new Set<string>();
  /** For each, whether only files that are named after an architecture export it. */
  readonly symbols = new Map<string, boolean>();
  readonly members: string[] = [];
  declaredArchitecture: string | null = null;
  private readonly spend: Spend;
  private readonly watch: ForeignWatch | undefined;
  private memberCount = 0;
  /** Once this is used up, the listing keeps none of the names anyway. */
  private nameRoom = MOST_NAME_CHARACTERS;

  constructor(spend: Spend, watch: ForeignWatch | undefined) {
    this.spend = spend;
    this.watch = watch;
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
    else this.readCode(content, '');
  }

  private async readMember(name: string, content: Bytes): Promise<void> {
    if (++this.memberCount > MOST_MEMBERS) throw new Error(`it holds more than the limit of ${MOST_MEMBERS} files`);
    const member = name.slice(0, LONGEST_NAME_BYTES).replace(/^\.?\//, '');
    if (this.nameRoom >= 0) this.members.push(member);
    this.nameRoom -= name.length;
    try {
      if (isAr(content)) await walkAr(content, this.spend, (inner, object) => this.readCode(object, member, inner));
      else this.readCode(content, member);
    } catch (error) {
      if (isSystemError(error)) throw error;
      throw new Error(`${name.slice(0, 200)} in it is broken: ${messageOf(error)}`, { cause: error });
    }
  }

  private readCode(content: Bytes, member: string, object: string = ''): void {
    const code = readMachineCode(content);
    if (code === null) return;
    const { architecture } = code;
    this.architectures.add(architecture);
    if (this.watch !== undefined && isForeign(architecture, this.watch.target))
      this.watch.onForeign({ architecture, hash: content.hash(), program: programAt(member) });
    const isForOne = isForOneArchitecture(`${baseName(member)} ${object}`);
    for (const symbol of code.symbols) {
      if (this.nameRoom < 0) break;
      const before = this.symbols.get(symbol);
      this.symbols.set(symbol, isForOne && before !== false);
      if (before === undefined) this.nameRoom -= symbol.length;
    }
  }
}

/** The content comes from an entry, so whatever is wrong with it is a `defect` of the artifact, and never thrown. */
export async function inspectArtifact(
  path: string,
  content: Bytes,
  spend: Spend,
  watch?: ForeignWatch,
): Promise<Artifact> {
  const found = new Inspection(spend, watch);
  const defect = await found.read(path, content).then(
    () => null,
    (error: unknown) => {
      if (isSystemError(error)) throw error;
      return messageOf(error);
    },
  );
  const symbols = [...found.symbols.keys()].sort(compareText);
  const machineSymbols = symbols.filter((symbol) => found.symbols.get(symbol));
  return {
    path,
    bytes: content.length,
    architectures: [...found.architectures].sort(compareText),
    declaredArchitecture: found.declaredArchitecture,
    members: found.members.sort(compareText),
    symbols,
    ...(machineSymbols.length > 0 && { machineSymbols }),
    ...(defect === null ? {} : { defect }),
  };
}
