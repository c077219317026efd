import { createReadStream } from 'node:fs';
import { decompress, isAr, walkAr, walkTar, withBytes, type Bytes, type OnTarEntry } from '../../../lib/index.ts';
import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';

/** The fields of a control file, by their names in lower case. */
export type Fields = ReadonlyMap<string, string>;

function parseFields(paragraph: string): Fields {
  const lines = paragraph.replace(/\n[ \t]+/g, ' ').matchAll(/^([\w-]+):(.*)$/gm);
  return new Map([...lines].map(([, name = '', value = '']) => [name.toLowerCase(), value.trim()]));
}

/** Decompresses a piece at a time, and lets other work run in between. */
export function unpacked(content: Bytes, signal: AbortSignal): AsyncIterable<Uint8Array> {
  return decompress(content, async () => {
    signal.throwIfAborted();
    await setImmediate();
  });
}

/** Reads one of the two tar archives in a .deb. Nothing of the package is run, and none of its paths is written. */
export async function walkDeb(
  file: string,
  part: 'control' | 'data',
  signal: AbortSignal,
  onEntry: OnTarEntry,
): Promise<void> {
  await withBytes(createReadStream(file), async (deb) => {
    if (!isAr(deb)) throw new Error('it is no .deb file');
    await walkAr(
      deb,
      () => undefined,
      async (name, member) => {
        if (name.startsWith(`${part}.tar`)) await walkTar(unpacked(member, signal), onEntry);
      },
    );
  });
}

export async function readControl(file: string, signal: AbortSignal): Promise<Fields> {
  let control = '';
  await walkDeb(file, 'control', signal, async ({ name }, chunks) => {
    if (/^(\.\/)?control$/.test(name)) control = (await buffer(chunks)).toString();
  });
  return parseFields(control);
}
