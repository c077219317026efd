import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { pack, type Pack } from 'tar-stream';
import { InputError, type Hash } from '../../lib/index.ts';
import { DIGEST, digestLine } from './layout.ts';

type EntryHeader = Parameters<Pack['entry']>[0];

/** Adds entries no faster than `stream` is read. */
export class ArchiveWriter {
  readonly stream = pack();
  private readonly digest = createHash('sha256');

  async add(header: EntryHeader, chunks: AsyncIterable<Buffer> | Buffer[] = []): Promise<void> {
    this.digest.update(digestLine(header));
    const sink = this.stream.entry(header);
    sink.on('error', () => undefined);
    let wake = (): void => undefined;
    const closed = new Promise<void>((resolve) => sink.once('close', resolve));
    sink.on('drain', () => wake()).once('close', () => wake());
    for await (const chunk of chunks) {
      if (sink.destroyed) break;
      this.digest.update(chunk);
      if (!sink.write(chunk)) await new Promise<void>((resolve) => (wake = resolve));
    }
    sink.end(undefined);
    await closed;
  }

  addText(name: string, text: string): Promise<void> {
    return this.add({ name, type: 'file', size: Buffer.byteLength(text) }, [Buffer.from(text)]);
  }

  async addFile(name: string, path: string): Promise<{ bytes: number; hash: Hash }> {
    const file = await open(path);
    try {
      const { size, mode, mtime, mtimeMs } = await file.stat();
      const hash = createHash('sha256');
      const read = async function* (): AsyncIterable<Buffer> {
        let left = size;
        const chunks = size === 0 ? [] : file.createReadStream({ end: size - 1, autoClose: false });
        for await (const chunk of chunks as AsyncIterable<Buffer>) {
          hash.update(chunk);
          left -= chunk.length;
          yield chunk;
        }
        if (left > 0) throw new InputError('This changed while it was read.', 'Back up again.', { file: path });
      };
      // A plain tar header has whole seconds, and make depends on the order of a source's times.
      const pax = { mtime: (mtimeMs / 1000).toFixed(6) };
      await this.add({ name, type: 'file', size, mode: mode & 0o777, mtime, pax }, read());
      return { bytes: size, hash: hash.digest('hex') };
    } finally {
      await file.close();
    }
  }

  async finish(): Promise<void> {
    await this.addText(DIGEST, this.digest.copy().digest('hex'));
    this.stream.finalize();
  }
}
