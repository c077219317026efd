import { extract, type Header } from 'tar-stream';
import { checkTarSize } from './tar-size.ts';

export interface TarReader {
  write: (chunk: Buffer) => Promise<void>;
  /** Whether the archive was whole. Rethrows what `onEntry` threw. */
  finish: () => Promise<boolean>;
}

/** Reads an archive from a sandbox one entry at a time. Its names are data and never touch the disk. */
export function streamTar(onEntry: (header: Header, chunks: AsyncIterable<Buffer>) => Promise<void>): TarReader {
  const archive = extract();
  let failed: { error: unknown } | null = null;
  const read = async (): Promise<void> => {
    for await (const entry of archive) {
      checkTarSize(entry.header);
      let isCut = false;
      const chunks = async function* (): AsyncGenerator<Buffer> {
        try {
          yield* entry as AsyncIterable<Buffer>;
        } catch (error) {
          isCut = true;
          throw error;
        }
      };
      try {
        await onEntry(entry.header, chunks());
      } catch (error) {
        if (!isCut) failed = { error };
        throw error;
      }
    }
  };
  const whole = read().then(
    () => true,
    () => false,
  );
  return {
    async write(chunk: Buffer): Promise<void> {
      if (archive.destroyed || archive.write(chunk)) return;
      await Promise.race([whole, new Promise<void>((resolve) => archive.once('drain', resolve))]);
    },
    async finish(): Promise<boolean> {
      if (!archive.destroyed) archive.end(undefined);
      const result = await whole;
      if (failed !== null) throw failed.error;
      return result;
    },
  };
}

/** The same, for entries that fit in memory. */
export function readTar(onEntry: (header: Header, content: Buffer) => void | Promise<void>): TarReader {
  return streamTar(async (header, chunks) => {
    const pieces: Buffer[] = [];
    for await (const chunk of chunks) pieces.push(chunk);
    await onEntry(header, Buffer.concat(pieces));
  });
}
