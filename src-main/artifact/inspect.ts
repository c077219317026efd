import { messageOf } from '../model/errors.ts';
import type { Artifact } from '../model/facts.ts';
import { compareText } from '../model/order.ts';
import { arMembers, isAr, isTar, tarMembers } from './archives.ts';
import { decompress } from './decompress.ts';
import { readMachineCode } from './machine-code.ts';
import { isDeb, isRpm, openDeb, openRpm, type Package } from './packages.ts';

const MOST_UNPACKED_MIB = 1024;
const MOST_MEMBERS = 200_000;
const TARBALL = /\.(?:tar(?:\.(?:gz|xz|zst|bz2))?|tgz|txz|tbz2?)$/i;

/** Gathers what one artifact holds. Packages and archives are opened one level deep, and libraries in them too. */
class Inspection {
  readonly architectures = new Set<string>();
  readonly symbols = new Set<string>();
  readonly members: string[] = [];
  declaredArchitecture: string | null = null;
  private unpackedBytes = 0;

  async read(path: string, content: Buffer): Promise<void> {
    const unpack = (packed: Buffer): Promise<Buffer> => decompress(packed, (bytes) => this.spend(bytes));
    if (isDeb(content) || isRpm(content)) {
      const { architecture, members } = await (isDeb(content) ? openDeb : openRpm)(content, unpack);
      this.declaredArchitecture = architecture;
      await this.readMembers(members);
    } else if (/\.(?:[ud]?deb|rpm)$/i.test(path)) throw new Error('it is not a package');
    else if (TARBALL.test(path) || isTar(content)) await this.readMembers(tarMembers(await unpack(content)));
    else if (isAr(content)) await this.readMembers(arMembers(content));
    else this.readCode(content);
  }

  private spend(bytes: number): void {
    this.unpackedBytes += bytes;
    if (this.unpackedBytes > MOST_UNPACKED_MIB * 2 ** 20) {
      throw new Error(`it unpacks to more than the limit of ${MOST_UNPACKED_MIB} MiB`);
    }
  }

  private async readMembers(members: Package['members']): Promise<void> {
    for await (const { name, content } of members) {
      if (this.members.push(name.slice(0, 4096).replace(/^\.?\//, '')) > MOST_MEMBERS) {
        throw new Error(`it holds more than the limit of ${MOST_MEMBERS} files`);
      }
      try {
        if (!isAr(content)) this.readCode(content);
        else for (const object of arMembers(content)) this.readCode(object.content);
      } catch (error) {
        throw new Error(`${name.slice(0, 200)} in it is broken: ${messageOf(error)}`, { cause: error });
      }
    }
  }

  private readCode(content: Buffer): void {
    const code = readMachineCode(content);
    if (code === null) return;
    this.architectures.add(code.architecture);
    for (const symbol of code.symbols) this.symbols.add(symbol);
  }
}

/** Never rejects: the content comes from an entry, so whatever is wrong with it is a `defect` of the artifact. */
export async function inspectArtifact(path: string, content: Buffer): Promise<Artifact> {
  const found = new Inspection();
  const defect = await found.read(path, content).then(() => null, messageOf);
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
