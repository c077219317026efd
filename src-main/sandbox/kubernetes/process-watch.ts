import type { ExecResult, ExecSpec, Measurement, Sandbox } from '../sandbox.ts';
import { WrappedSandbox } from '../wrapped-sandbox.ts';
import type { SupervisedContainer } from '../supervision/supervised-container.ts';

const POLL_MS = 500;

/**
 * A pod cannot ask for a limit on its processes, so the supervisor counts them, and kills them all when there are too
 * many. The kubelet's `podPidsLimit` bounds what can happen between two counts.
 */
export class ProcessWatch extends WrappedSandbox {
  private readonly main: SupervisedContainer;
  private readonly limit: number;
  private hits = 0;

  constructor(sandbox: Sandbox, main: SupervisedContainer, limit: number) {
    super(sandbox);
    this.main = main;
    this.limit = limit;
  }

  async exec(spec: ExecSpec): Promise<ExecResult> {
    if (spec.inCompanion) return this.sandbox.exec(spec);
    let isRunning = true;
    const poll = async (): Promise<void> => {
      const count = Number((await this.main.order('count'))?.[0]);
      if (isRunning && count > this.limit) {
        this.hits += 1;
        await this.main.order('kill');
      }
      if (isRunning) timer.refresh();
    };
    // Counting fails only if the container has, and the exec reports that.
    const timer = setTimeout(() => void poll().catch(() => undefined), POLL_MS);
    try {
      return await this.sandbox.exec(spec);
    } finally {
      isRunning = false;
      clearTimeout(timer);
    }
  }

  async measure(): Promise<Measurement> {
    const measured = await this.sandbox.measure();
    return this.hits === 0 ? measured : { ...measured, processLimitHits: (measured.processLimitHits ?? 0) + this.hits };
  }
}
