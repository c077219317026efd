import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Header } from 'tar-stream';

export type TarHeader = Header;

/** Gets one entry. Its content can be read until this returns, and is skipped if it is left unread. */
export type OnTarEntry = (header: TarHeader, chunks: AsyncIterable<Buffer>) => Promise<void>;

export interface TarOptions {
  /** Also reads the oldest tar format, which has no magic number. */
  allowUnknownFormat?: boolean;
}

/**
 * Reads an archive one entry at a time. The entries' names are data, and never touch the disk here. Throws what the
 * source or `onEntry` throws, and when the archive is damaged or cut short.
 */
export async function walkTar(
  source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  onEntry: OnTarEntry,
  options: TarOptions = {},
): Promise<void> {
  const { extract } = await import('tar-stream');
  // The library's types lack this option.
  const archive = extract(options as Parameters<typeof extract>[0]);
  const chunks = async function* (): AsyncGenerator<Uint8Array> {
    yield* source;
  };
  const fed = pipeline(chunks(), archive).catch((error: Error) => void archive.destroy(error));
  try {
    for await (const entry of archive) {
      // tar-stream gives null for a size that it cannot read, and then waits for ever for the content.
      if (!Number.isSafeInteger(entry.header.size)) throw new Error('its archive is damaged');
      await onEntry(entry.header, entry as AsyncIterable<Buffer>);
      entry.resume();
    }
  } finally {
    // The caller may close the file under the source next, so the source must have stopped.
    await fed;
  }
}

export interface TarReader {
  write: (chunk: Buffer) => Promise<void>;
  /** Whether the archive was whole. Rethrows what `onEntry` threw. */
  finish: () => Promise<boolean>;
}

/** `walkTar` for an archive that is handed over piece by piece, as a sandbox's output is. */
export function streamTar(onEntry: OnTarEntry): TarReader {
  const input = new PassThrough();
  let failed: { error: unknown } | null = null;
  const whole = walkTar(input, async (header, content) => {
    let isCut = false;
    const chunks = async function* (): AsyncGenerator<Buffer> {
      try {
        yield* content;
      } catch (error) {
        isCut = true;
        throw error;
      }
    };
    try {
      await onEntry(header, chunks());
    } catch (error) {
      if (!isCut) failed = { error };
      throw error;
    }
  }).then(
    () => true,
    () => false,
  );
  return {
    async write(chunk: Buffer): Promise<void> {
      if (input.destroyed || input.write(chunk)) return;
      await Promise.race([whole, new Promise<void>((resolve) => input.once('drain', resolve))]);
    },
    async finish(): Promise<boolean> {
      if (!input.destroyed) input.end();
      const isWhole = await whole;
      if (failed !== null) throw failed.error;
      return isWhole;
    },
  };
}

/** `streamTar` for entries that fit in memory. */
export function readTar(onEntry: (header: TarHeader, content: Buffer) => void | Promise<void>): TarReader {
  return streamTar(async (header, chunks) => {
    const pieces: Buffer[] = [];
    for await (const chunk of chunks) pieces.push(chunk);
    await onEntry(header, Buffer.concat(pieces));
  });
}
