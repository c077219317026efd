import {
  decompress,
  isAr,
  walkAr,
  walkCpio,
  walkTarMembers,
  withBytes,
  type Bytes,
  type Chunks,
  type Spend,
  type Visit,
} from '../../lib/index.ts';

export interface Package {
  /** As the package spells it; `src` for a source rpm. */
  architecture: string;
  walk: (visit: Visit) => Promise<void>;
}

const MOST_CONTROL_BYTES = 1 << 20;

export function isDeb(content: Bytes): boolean {
  return isAr(content) && content.text(8, 13) === 'debian-binary';
}

export async function openDeb(content: Bytes, spend: Spend): Promise<Package> {
  const parts = new Map<string, Bytes>();
  await walkAr(content, spend, (name, member) => {
    const stem = /^(?:control|data)\.tar/.exec(name)?.[0];
    if (stem !== undefined && !parts.has(stem)) parts.set(stem, member);
  });
  const unpack = (stem: string): Chunks => {
    const part = parts.get(stem);
    if (part === undefined) throw new Error(`it has no ${stem}`);
    return decompress(part, spend);
  };
  let control = '';
  await walkTarMembers(unpack('control.tar'), (name, member) => {
    if (/^(?:\.\/)?control$/.test(name)) control = member.text(0, MOST_CONTROL_BYTES, 'utf8');
  });
  const architecture = /^Architecture:[ \t]*(\S{1,64})/im.exec(control)?.[1];
  if (architecture === undefined) throw new Error('it has no control file that names an architecture');
  return { architecture, walk: (visit) => walkTarMembers(unpack('data.tar'), visit) };
}

const LEAD_BYTES = 96;
const [ARCH_TAG, SOURCE_RPM_TAG] = [1022, 1044];
const MOST_TAGS = 65_535;

export function isRpm(content: Bytes): boolean {
  return content.text(0, 4, 'hex') === 'edabeedb';
}

/** A header is an index of tags, then the store that they point into. */
function readRpmHeader(content: Bytes, start: number): { text: (tag: number) => string | null; end: number } {
  const damaged = new Error('its header is damaged or cut short');
  const intro = content.read(start, 16);
  if (intro.length < 16 || intro.toString('hex', 0, 3) !== '8eade8') throw damaged;
  const tags = intro.readUInt32BE(8);
  const store = start + 16 + 16 * tags;
  const end = store + intro.readUInt32BE(12);
  if (tags > MOST_TAGS || end > content.length) throw damaged;
  const index = content.read(start + 16, 16 * tags);
  const text = (tag: number): string | null => {
    for (let at = 0; at < index.length; at += 16) {
      if (index.readUInt32BE(at) !== tag) continue;
      return content.text(store + index.readUInt32BE(at + 8), 64).replace(/\0.*/s, '');
    }
    return null;
  };
  return { text, end };
}

export function openRpm(content: Bytes, spend: Spend): Package {
  const signature = readRpmHeader(content, LEAD_BYTES);
  const header = readRpmHeader(content, Math.ceil(signature.end / 8) * 8);
  // A source rpm's own tag names the machine that packed it.
  const isSource = content.read(6, 2).readUInt16BE() === 1 && header.text(SOURCE_RPM_TAG) === null;
  const architecture = isSource ? 'src' : header.text(ARCH_TAG);
  if (architecture === null) throw new Error('it names no architecture');
  const payload = content.slice(header.end);
  return {
    architecture,
    walk: (visit) => withBytes(decompress(payload, spend), (archive) => walkCpio(archive, spend, visit)),
  };
}
