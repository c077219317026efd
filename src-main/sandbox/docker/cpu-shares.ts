import { randomInt } from 'node:crypto';
import type { SandboxSpec } from '../sandbox.ts';

/** Confines a running container to some CPUs. */
export type Pin = (container: string, cpus: readonly number[]) => Promise<unknown>;

/** Gives some of an engine's containers CPUs of their own, and keeps the others off those. */
export class CpuShares {
  private readonly all: readonly number[];
  private readonly pin: Pin;
  /** `pinned` is what the engine was last told. */
  private readonly containers = new Map<string, { cpus: number; own: number[]; pinned: string }>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(cpuCount: number, pin: Pin) {
    // Another judge on this engine knows nothing of us, so not all start at the same CPU.
    const first = randomInt(Math.max(1, cpuCount));
    this.all = Array.from({ length: cpuCount }, (_, at) => (first + at) % cpuCount);
    this.pin = pin;
  }

  /** When fewer than `cpus` are free, it shares like any other. */
  add(container: string, { cpus, ownCpus = false }: Pick<SandboxSpec, 'cpus' | 'ownCpus'>): Promise<unknown> {
    const free = this.free();
    const own = ownCpus && free.length >= cpus ? free.slice(0, Math.ceil(cpus)) : [];
    this.containers.set(container, { cpus, own, pinned: this.all.join() });
    return this.settle();
  }

  remove(container: string): Promise<unknown> {
    this.containers.delete(container);
    return this.settle();
  }

  private free(): number[] {
    const taken = new Set([...this.containers.values()].flatMap(({ own }) => own));
    return this.all.filter((cpu) => !taken.has(cpu));
  }

  /** Never rejects: a container may just have ended, and an engine that cannot pin still has its quotas. */
  private settle(): Promise<unknown> {
    const apply = (): Promise<unknown> => {
      const free = this.free();
      const needed = [...this.containers.values()].reduce((sum, { cpus, own }) => sum + (own.length > 0 ? 0 : cpus), 0);
      // Crowding the others could time their tests out, which is worse than a disturbed tie.
      const shared = free.length >= Math.max(1, needed) ? free : this.all;
      const changes = [...this.containers].flatMap(([name, state]) => {
        const cpus = state.own.length > 0 ? state.own : shared;
        if (state.pinned === cpus.join()) return [];
        state.pinned = cpus.join();
        return [this.pin(name, cpus)];
      });
      return Promise.allSettled(changes);
    };
    return (this.last = this.last.then(apply));
  }
}
