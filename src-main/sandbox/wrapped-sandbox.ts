import type { CpuSample } from './cpu/cpu-sample.ts';
import type { ExecResult, ExecSpec, Measurement, Sandbox } from './sandbox.ts';

/** A sandbox that enforces one more limit around another. It watches each exec, and reports in `measure`. */
export abstract class WrappedSandbox implements Sandbox {
  protected readonly sandbox: Sandbox;

  protected constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  abstract exec(spec: ExecSpec): Promise<ExecResult>;

  abstract measure(): Promise<Measurement>;

  path(path: string): string {
    return this.sandbox.path(path);
  }

  cpuSeconds(): Promise<number | null> {
    return this.sandbox.cpuSeconds();
  }

  sampleCpu(): Promise<CpuSample | null> {
    return this.sandbox.sampleCpu();
  }

  close(): Promise<void> {
    return this.sandbox.close();
  }
}
