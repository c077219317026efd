import type { Writable } from 'node:stream';
import { LATE, unlessAborted, within } from '../../lib/index.ts';
import type { ExecResult, ExecSpec } from '../sandbox.ts';

/** Carries one exec's input and output for any runner, and holds it to its limits. */
export class ExecStreams {
  fedBytes = 0;
  private readonly spec: ExecSpec;
  private roomBytes: number;
  private discarding = false;
  private readonly interrupted: Promise<'output-limit'>;
  private overflow: () => void = () => undefined;
  private fail: (error: unknown) => void = () => undefined;
  private failure: { error: unknown } | null = null;

  constructor(spec: ExecSpec) {
    this.spec = spec;
    this.roomBytes = spec.outputLimitBytes;
    this.interrupted = new Promise((resolve, reject) => {
      this.overflow = () => resolve('output-limit');
      this.fail = (error) => {
        this.failure ??= { error };
        this.discarding = true;
        reject(error instanceof Error ? error : new Error(String(error)));
      };
    });
    this.interrupted.catch(() => undefined);
  }

  /** A script may end without reading its input, so only the source's errors count. */
  feed(sink: Writable): void {
    sink.on('error', () => undefined);
    const copy = async (): Promise<void> => {
      for await (const chunk of this.spec.stdin ?? []) {
        if (sink.writableEnded) return;
        this.fedBytes += chunk.length;
        if (await new Promise((resolve) => sink.write(chunk, resolve))) return;
      }
      if (!sink.writableEnded) sink.end();
    };
    copy().catch(this.fail);
  }

  async deliver(stream: 'stdout' | 'stderr', chunk: Buffer): Promise<void> {
    if (this.discarding) return;
    const kept = chunk.subarray(0, this.roomBytes);
    this.roomBytes -= chunk.length;
    if (this.roomBytes < 0) this.discarding = true;
    try {
      if (kept.length > 0) await (stream === 'stdout' ? this.spec.onStdout : this.spec.onStderr)?.(kept);
    } catch (error) {
      this.fail(error);
    }
    if (this.roomBytes < 0) this.overflow();
  }

  /** Waits for the script's end or for a limit. Rejects with the error of a handler or of the input. */
  async ending(ended: Promise<unknown>, signal: AbortSignal): Promise<ExecResult['ending']> {
    const first = Promise.race([this.interrupted, ended.then(() => 'exited' as const)]);
    const [ending, dueMs] = [unlessAborted(signal, first), performance.now() + this.spec.timeoutSeconds * 1000];
    for (let seconds = this.spec.timeoutSeconds; ;) {
      const result = await within(seconds, ending);
      if (result !== LATE) return result;
      const overtime = this.spec.overtimeSeconds?.() ?? 0;
      seconds = overtime - (performance.now() - dueMs) / 1000;
      if (overtime === 0 || seconds <= 0) return 'timeout';
    }
  }

  /**
   * The final result. Output that arrived after the script ended can still exceed the limit, or make its handler throw.
   */
  conclude(ending: ExecResult['ending'], exitCode: number | null, seconds: number): ExecResult {
    if (this.failure !== null) throw this.failure.error;
    const final = ending === 'exited' && this.roomBytes < 0 ? 'output-limit' : ending;
    return { ending: final, exitCode: final === 'exited' ? exitCode : null, seconds };
  }

  /** No handler is called after this. */
  discard(): void {
    this.discarding = true;
  }
}
