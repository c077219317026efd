import { setTimeout as sleep } from 'node:timers/promises';
import { OrganizerFault } from '../../../lib/index.ts';
import type { ExecResult, ExecSpec, Measurement, Sandbox } from '../../sandbox.ts';
import { WrappedSandbox } from '../../wrapped-sandbox.ts';
import { UNMEASURED } from '../../supervision/cgroup.ts';
import type { Disk, DiskUse } from './disk.ts';

const POLL_MS = 500;
// A look walks all that was written, so a sandbox with many files is looked at less often, within bounds.
const REST_FACTOR = 4;
const LONGEST_REST_MS = 5000;
// Of the room that the engine's disk had when the sandbox opened.
const RESERVED_SHARE = 0.25;

/** A sandbox that writes to its image, and is killed when it has written too much. Engines rarely have a quota for that. */
export class ImageWatch extends WrappedSandbox {
  private readonly disk: Disk;
  private readonly limitBytes: number;
  private readonly atStart: DiskUse;
  private readonly closing = new AbortController();
  /** Set once the sandbox is being killed. It rejects if the sandbox was not to blame. */
  private stopped: Promise<void> | null = null;

  static async around(sandbox: Sandbox, disk: Disk, limitBytes: number): Promise<Sandbox> {
    const atStart = await disk.use().catch(async (error: unknown) => {
      await sandbox.close();
      throw error;
    });
    return new ImageWatch(sandbox, disk, limitBytes, atStart);
  }

  private constructor(sandbox: Sandbox, disk: Disk, limitBytes: number, atStart: DiskUse) {
    super(sandbox);
    this.disk = disk;
    this.limitBytes = limitBytes;
    this.atStart = atStart;
    void this.watch();
  }

  async exec(spec: ExecSpec): Promise<ExecResult> {
    if (spec.inCompanion) return this.sandbox.exec(spec);
    const startedMs = performance.now();
    const running = this.sandbox.exec(spec);
    await running.catch(() => undefined);
    const seconds = (performance.now() - startedMs) / 1000;
    // Otherwise a script that ends between two looks would get away with it. Only a failed engine fails this look.
    await this.look().catch(() => undefined);
    if (this.stopped === null) return running;
    await this.stopped;
    return { ending: 'exited', exitCode: null, seconds };
  }

  async measure(): Promise<Measurement> {
    if (this.stopped === null) return this.sandbox.measure();
    await this.stopped;
    return { ...UNMEASURED, diskFull: true, method: 'engine' };
  }

  override close(): Promise<void> {
    this.closing.abort();
    return super.close();
  }

  private async watch(): Promise<void> {
    const { signal } = this.closing;
    for (let restMs = POLL_MS; !signal.aborted && this.stopped === null;) {
      await sleep(restMs, undefined, { signal, ref: false }).catch(() => undefined);
      const startedMs = performance.now();
      await this.look().catch(() => undefined);
      restMs = Math.min(Math.max(POLL_MS, REST_FACTOR * (performance.now() - startedMs)), LONGEST_REST_MS);
    }
  }

  private async look(): Promise<void> {
    if (this.closing.signal.aborted || this.stopped !== null) return;
    const { writtenBytes, freeBytes } = await this.disk.use();
    if (writtenBytes - this.atStart.writtenBytes >= this.limitBytes) this.stopped ??= this.disk.kill();
    else if (freeBytes < RESERVED_SHARE * this.atStart.freeBytes) this.stopped ??= this.killAndBlame(freeBytes);
    await this.stopped;
  }

  /** No listing shows a file that is deleted but still open. Its room comes back when its holder dies. */
  private async killAndBlame(freeBytes: number): Promise<void> {
    await this.disk.kill();
    if ((await this.disk.use()).freeBytes - freeBytes >= this.limitBytes) return;
    throw new OrganizerFault('disk-full', "The engine's disk was filling up. Free some room and run again.", {
      mayBeProvoked: true,
    });
  }
}
