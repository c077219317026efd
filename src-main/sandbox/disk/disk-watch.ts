import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecResult, ExecSpec, Measurement, Sandbox, SandboxDisk } from '../sandbox.ts';
import { WrappedSandbox } from '../wrapped-sandbox.ts';
import { readFromInside, shortageIn, type DiskReading } from './disk-reading.ts';
import { listeningForNoSpace } from './no-space-words.ts';

const POLL_MS = 500;
// The pause after a reading is this many times as long as the reading, so that a large tree takes little of a CPU.
const PAUSE_FACTOR = 3;

/** False if it was cut short. */
function pause(ms: number, signal: AbortSignal): Promise<boolean> {
  return sleep(ms, true, { signal }).catch(() => false);
}

export interface DiskMeter {
  /** Null if the sandbox has stopped, which its own exec reports. */
  read(): Promise<DiskReading | null>;
  /** Kills the code in the sandbox. Only a meter that can be read during an exec has this. */
  stopCode?: () => Promise<unknown>;
}

/**
 * Bounds the folders that lie on the machine's disk, where the kernel has no quota to offer. An exec that is seen past
 * the bound, or that ends past it, is killed with `diskFull`. If the disk itself runs short first, the exec rejects.
 */
export class DiskWatch extends WrappedSandbox {
  private readonly disk: SandboxDisk;
  private readonly meter: DiskMeter;
  private isPastBound = false;

  private constructor(sandbox: Sandbox, disk: SandboxDisk, meter: DiskMeter) {
    super(sandbox);
    this.disk = disk;
    this.meter = meter;
  }

  /** Closes the sandbox and rejects if the disk is already short. With no meter, the disk is read after each exec. */
  static async around(sandbox: Sandbox, disk: SandboxDisk | undefined, meter?: DiskMeter): Promise<Sandbox> {
    if (disk === undefined) return sandbox;
    const watch = new DiskWatch(sandbox, disk, meter ?? { read: () => readFromInside(sandbox, disk) });
    try {
      await watch.breaksBound();
      return watch;
    } catch (error) {
      await sandbox.close();
      throw error;
    }
  }

  async exec(spec: ExecSpec): Promise<ExecResult> {
    const over = new AbortController();
    const said = { noSpace: false };
    const running = this.sandbox
      .exec(listeningForNoSpace(spec, () => (said.noSpace = true)))
      .finally(() => over.abort());
    const [ran, watched] = await Promise.allSettled([running, this.watch(over.signal)]);
    if (ran.status === 'rejected') throw ran.reason;
    if (watched.status === 'rejected') throw watched.reason;
    // A large write can fail, and its file be removed, between two readings.
    const foundNoRoom = ran.value.exitCode !== 0 && said.noSpace;
    this.isPastBound = watched.value || (await this.breaksBound(foundNoRoom));
    return this.isPastBound ? { ...ran.value, exitCode: null } : ran.value;
  }

  async measure(): Promise<Measurement> {
    const measured = await this.sandbox.measure();
    return this.isPastBound ? { ...measured, diskFull: true } : measured;
  }

  /** The bound comes first: code that has passed it is to blame even if it has filled the machine's disk. */
  private async breaksBound(foundNoRoom: boolean = false): Promise<boolean> {
    const reading = await this.meter.read();
    if (reading === null) return false;
    if (reading.usedBytes > this.disk.sizeBytes) return true;
    const shortage = shortageIn(reading, this.disk, foundNoRoom);
    if (shortage !== null) throw shortage;
    return false;
  }

  /** Polls until the exec is over. Stops the code, and gives true, if it passes the bound; also stops it on a fault. */
  private async watch(over: AbortSignal): Promise<boolean> {
    const { stopCode } = this.meter;
    if (stopCode === undefined) return false;
    try {
      for (let pauseMs = POLL_MS; await pause(pauseMs, over);) {
        const startedMs = performance.now();
        // A folder that is moved during a reading may be counted twice, so a second reading must agree.
        if ((await this.breaksBound()) && (await this.breaksBound())) return true;
        pauseMs = Math.max(POLL_MS, PAUSE_FACTOR * (performance.now() - startedMs));
      }
      return false;
    } finally {
      // Again and again, since a busy engine may start the script only after the first kill.
      for (; !over.aborted; await pause(POLL_MS, over)) await stopCode();
    }
  }
}
