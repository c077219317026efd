import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive, type Hash } from '../lib/index.ts';
import type { Store } from '../store/index.ts';
import type { Context } from './context.ts';

export const LIVE_LOGS_FOLDER = 'live';

/** Keeps the head of a log in a file that the console can follow, and its tail in a ring. */
class LogWriter {
  private readonly file: number;
  private readonly halfBytes: number;
  private totalBytes = 0;
  private ring: Buffer | null = null;

  constructor(path: string, keepBytes: number) {
    this.file = openSync(path, 'w');
    this.halfBytes = Math.ceil(keepBytes / 2);
  }

  write(chunk: Buffer): void {
    const head = chunk.subarray(0, Math.max(0, this.halfBytes - this.totalBytes));
    if (head.length > 0) writeFileSync(this.file, head);
    this.totalBytes += head.length;
    for (let rest = chunk.subarray(head.length); rest.length > 0;) {
      this.ring ??= Buffer.allocUnsafe(this.halfBytes);
      const copied = rest.copy(this.ring, this.totalBytes % this.halfBytes);
      this.totalBytes += copied;
      rest = rest.subarray(copied);
    }
  }

  writeTail(): void {
    if (this.ring === null) return;
    const end = this.totalBytes % this.halfBytes;
    const leftOutBytes = this.totalBytes - 2 * this.halfBytes;
    if (leftOutBytes > 0) writeFileSync(this.file, `\n[${leftOutBytes} bytes left out]\n`);
    if (leftOutBytes >= 0) writeFileSync(this.file, this.ring.subarray(end));
    writeFileSync(this.file, this.ring.subarray(0, end));
  }

  close(): void {
    closeSync(this.file);
  }
}

/** Runs `work` with a live log, and stores the log's bytes as they came. */
export async function withLog<Result>(
  { store, activity }: Pick<Context, 'store' | 'activity'>,
  keepBytes: number,
  work: (write: (chunk: Buffer) => void) => Promise<Result>,
): Promise<{ result: Result; log: Hash }> {
  mkdirSync(join(store.folder, LIVE_LOGS_FOLDER), { recursive: true });
  const path = join(store.folder, LIVE_LOGS_FOLDER, `${process.pid}-${randomUUID()}.log`);
  const writer = new LogWriter(path, keepBytes);
  activity.update({ logFile: path });
  try {
    const result = await work((chunk) => writer.write(chunk));
    writer.writeTail();
    return { result, log: (await store.blobs.putFile(path)).blob };
  } finally {
    activity.update({ logFile: null });
    writer.close();
    rmSync(path, { force: true });
  }
}

/** Removes the live logs of judges that died. */
export function sweepLiveLogs(store: Store): void {
  const folder = join(store.folder, LIVE_LOGS_FOLDER);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (!isAlive(parseInt(name, 10))) rmSync(join(folder, name), { force: true });
  }
}
