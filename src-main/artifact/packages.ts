import { arMembers, cpioMembers, isAr, tarMembers, type Member } from './archives.ts';

export interface Package {
  /** As the package spells it; `src` for a source rpm. */
  architecture: string;
  members: Iterable<Member> | AsyncIterable<Member>;
}

type Unpack = (content: Buffer) => Promise<Buffer>;

export function isDeb(content: Buffer): boolean {
  return isAr(content) && content.toString('latin1', 8, 21) === 'debian-binary';
}

export async function openDeb(content: Buffer, unpack: Unpack): Promise<Package> {
  const part = (prefix: string): Promise<Buffer> => {
    for (const member of arMembers(content)) if (member.name.startsWith(prefix)) return unpack(member.content);
    throw new Error(`it has no ${prefix}`);
  };
  let architecture: string | undefined;
  for await (const { name, content: text } of tarMembers(await part('control.tar'))) {
    if (/^(?:\.\/)?control$/.test(name)) architecture = /^Architecture:[ \t]*(\S{1,64})/im.exec(text.toString())?.[1];
  }
  if (architecture === undefined) throw new Error('it has no control file that names an architecture');
  return { architecture, members: tarMembers(await part('data.tar')) };
}

const LEAD_BYTES = 96;
const [ARCH_TAG, SOURCE_RPM_TAG] = [1022, 1044];

export function isRpm(content: Buffer): boolean {
  return content.toString('hex', 0, 4) === 'edabeedb';
}

/** A header is an index of tags, then the store that they point into. */
function readRpmHeader(content: Buffer, start: number): { text: (tag: number) => string | null; end: number } {
  const damaged = new Error('its header is damaged or cut short');
  if (start + 16 > content.length || content.toString('hex', start, start + 3) !== '8eade8') throw damaged;
  const store = start + 16 + 16 * content.readUInt32BE(start + 8);
  const end = store + content.readUInt32BE(start + 12);
  if (end > content.length) throw damaged;
  const text = (tag: number): string | null => {
    for (let at = start + 16; at < store; at += 16) {
      if (content.readUInt32BE(at) !== tag) continue;
      const value = store + content.readUInt32BE(at + 8);
      return content.toString('latin1', value, value + 64).replace(/\0.*/s, '');
    }
    return null;
  };
  return { text, end };
}

export async function openRpm(content: Buffer, unpack: Unpack): Promise<Package> {
  const signature = readRpmHeader(content, LEAD_BYTES);
  const header = readRpmHeader(content, Math.ceil(signature.end / 8) * 8);
  // A source rpm's own tag names the machine that packed it.
  const isSource = content.readUInt16BE(6) === 1 && header.text(SOURCE_RPM_TAG) === null;
  const architecture = isSource ? 'src' : header.text(ARCH_TAG);
  if (architecture === null) throw new Error('it names no architecture');
  return { architecture, members: cpioMembers(await unpack(content.subarray(header.end))) };
}
