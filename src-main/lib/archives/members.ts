import { withBytes, type Bytes, type Chunks, type Spend } from './bytes.ts';
import { walkTar } from './tar.ts';

/** Gets each member of an archive, whose content lasts until it returns. A link has none. Folders are left out. */
export type Visit = (name: string, content: Bytes) => Promise<void> | void;

export const LONGEST_NAME_BYTES = 4096;

function slice(archive: Bytes, start: number, bytes: number): Bytes {
  if (!(bytes >= 0 && start + bytes <= archive.length)) throw new Error('its archive is damaged or cut short');
  return archive.slice(start, bytes);
}

function nameIn(field: Bytes): string {
  return field.text(0, LONGEST_NAME_BYTES, 'utf8').replace(/\0.*/s, '');
}

export function isAr(content: Bytes): boolean {
  return content.text(0, 8) === '!<arch>\n';
}

export async function walkAr(archive: Bytes, spend: Spend, visit: Visit): Promise<void> {
  let longNames = archive.slice(0, 0);
  for (let at = 8; at < archive.length;) {
    await spend(0);
    const header = slice(archive, at, 60).text(0, 60);
    const name = header.slice(0, 16).trim();
    const content = slice(archive, at + 60, header.endsWith('`\n') ? parseInt(header.slice(48, 58), 10) : NaN);
    at += 60 + content.length + (content.length % 2);
    if (name === '//') longNames = content;
    else if (/^\/\d+$/.test(name)) {
      await visit(longNames.text(Number(name.slice(1)), 256, 'utf8').replace(/\/?\n.*/s, ''), content);
    } else if (/^#1\/\d+$/.test(name)) {
      // BSD puts a long name before the content.
      const bytes = Number(name.slice(3));
      await visit(nameIn(content.slice(0, bytes)), content.slice(bytes));
    } else if (!name.startsWith('/')) await visit(name.replace(/\/$/, ''), content);
  }
}

export async function walkCpio(archive: Bytes, spend: Spend, visit: Visit): Promise<void> {
  const aligned = (offset: number): number => Math.ceil(offset / 4) * 4;
  for (let at = 0; ;) {
    await spend(0);
    const header = slice(archive, at, 110).text(0, 110);
    if (!/^07070[12]/.test(header)) throw new Error('its payload is not a cpio archive in gzip, xz, zstd or bzip2');
    const field = (index: number): number => parseInt(header.slice(6 + 8 * index, 14 + 8 * index), 16);
    const [type, bytes, nameBytes] = [field(1) & 0o170000, field(6), field(11)];
    const name = nameIn(slice(archive, at + 110, nameBytes - 1));
    if (name === 'TRAILER!!!') return;
    const start = aligned(at + 110 + nameBytes);
    const content = slice(archive, start, bytes);
    if (type !== 0o040000) await visit(name, type === 0o100000 ? content : content.slice(0, 0));
    at = aligned(start + bytes);
  }
}

export function isTar(content: Bytes): boolean {
  return content.text(257, 5) === 'ustar';
}

export function walkTarMembers(archive: Chunks, visit: Visit): Promise<void> {
  return walkTar(archive, async ({ name, type }, chunks) => {
    if (type !== 'directory') await withBytes(chunks, async (content) => visit(name, content));
  });
}
