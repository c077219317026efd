import { extract } from 'tar-stream';

/** A link has a name and no content. Folders are left out. */
export interface Member {
  name: string;
  content: Buffer;
}

function slice(archive: Buffer, start: number, bytes: number): Buffer {
  if (!(bytes >= 0 && start + bytes <= archive.length)) throw new Error('its archive is damaged or cut short');
  return archive.subarray(start, start + bytes);
}

export function isAr(content: Buffer): boolean {
  return content.toString('latin1', 0, 8) === '!<arch>\n';
}

export function* arMembers(archive: Buffer): Generator<Member> {
  let longNames: Buffer = Buffer.alloc(0);
  for (let at = 8; at < archive.length;) {
    const header = slice(archive, at, 60).toString('latin1');
    const name = header.slice(0, 16).trim();
    const content = slice(archive, at + 60, header.endsWith('`\n') ? parseInt(header.slice(48, 58), 10) : NaN);
    at += 60 + content.length + (content.length % 2);
    if (name === '//') longNames = content;
    else if (/^\/\d+$/.test(name)) {
      const start = Number(name.slice(1));
      yield { name: longNames.toString('utf8', start, start + 256).replace(/\/?\n.*/s, ''), content };
    } else if (/^#1\/\d+$/.test(name)) {
      // BSD puts a long name before the content.
      const bytes = Number(name.slice(3));
      yield { name: content.toString('utf8', 0, bytes).replace(/\0.*/s, ''), content: content.subarray(bytes) };
    } else if (!name.startsWith('/')) yield { name: name.replace(/\/$/, ''), content };
  }
}

export function* cpioMembers(archive: Buffer): Generator<Member> {
  const aligned = (offset: number): number => Math.ceil(offset / 4) * 4;
  for (let at = 0; ;) {
    const header = slice(archive, at, 110).toString('latin1');
    if (!/^07070[12]/.test(header)) throw new Error('its payload is not a cpio archive in gzip, xz, zstd or bzip2');
    const field = (index: number): number => parseInt(header.slice(6 + 8 * index, 14 + 8 * index), 16);
    const [type, bytes, nameBytes] = [field(1) & 0o170000, field(6), field(11)];
    const name = slice(archive, at + 110, nameBytes - 1).toString();
    if (name === 'TRAILER!!!') return;
    const start = aligned(at + 110 + nameBytes);
    const content = slice(archive, start, bytes);
    if (type !== 0o040000) yield { name, content: type === 0o100000 ? content : Buffer.alloc(0) };
    at = aligned(start + bytes);
  }
}

export function isTar(content: Buffer): boolean {
  return content.toString('latin1', 257, 262) === 'ustar';
}

export async function* tarMembers(archive: Buffer): AsyncGenerator<Member> {
  const entries = extract();
  entries.end(archive);
  for await (const entry of entries) {
    const chunks: Buffer[] = [];
    for await (const chunk of entry) chunks.push(chunk as Buffer);
    if (entry.header.type !== 'directory') yield { name: entry.header.name, content: Buffer.concat(chunks) };
  }
}
