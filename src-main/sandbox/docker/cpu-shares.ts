import { randomInt } from 'node:crypto';
import type { SandboxSpec } from '../sandbox.ts';

/** Confines a running container to some CPUs. */
export type PinToCpus = (container: string, cpus: readonly number[]) => Promise<unknown>;

interface Share {
  cpus: number;
  slot: string;
  own: number[];
  /** What the engine was last told. */
  pinned: string;
}

/** Reserves CPUs for the containers that ask for their own, and keeps the containers of other slots off those CPUs. */
export class CpuShares {
  private readonly all: readonly number[];
  private readonly pin: PinToCpus;
  private readonly containers = new Map<string, Share>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(cpuCount: number, pin: PinToCpus) {
    // Start at a random CPU, so that two judges on one engine are unlikely to reserve the same CPUs.
    const first = randomInt(Math.max(1, cpuCount));
    this.all = Array.from({ length: cpuCount }, (_, at) => (first + at) % cpuCount);
    this.pin = pin;
  }

  /** If too few CPUs are free, the container reserves none and shares the unreserved CPUs. */
  add(container: string, spec: Pick<SandboxSpec, 'cpus' | 'ownCpus' | 'slot'>): Promise<unknown> {
    const { cpus, ownCpus = false, slot = container } = spec;
    const free = this.free();
    const own = ownCpus && free.length >= cpus ? free.slice(0, Math.ceil(cpus)) : [];
    this.containers.set(container, { cpus, slot, own, pinned: this.all.join() });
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

  /** The containers of a slot take turns, so a slot needs only as many CPUs as its largest container. */
  private slots(): Map<string, Pick<Share, 'cpus' | 'own'>> {
    const slots = new Map<string, Pick<Share, 'cpus' | 'own'>>();
    for (const { slot, cpus, own } of this.containers.values()) {
      const others = slots.get(slot) ?? { cpus: 0, own: [] };
      slots.set(slot, { cpus: Math.max(cpus, others.cpus), own: [...others.own, ...own] });
    }
    return slots;
  }

  /** Never rejects: a container may just have ended, and an engine that cannot pin still has its quotas. */
  private settle(): Promise<unknown> {
    const apply = (): Promise<unknown> => {
      const [free, slots] = [this.free(), this.slots()];
      const needed = [...slots.values()].reduce((sum, { cpus, own }) => sum + Math.max(0, cpus - own.length), 0);
      const changes = [...this.containers].flatMap(([name, share]) => {
        const open = [...(slots.get(share.slot)?.own ?? []), ...free];
        // If too few CPUs are unreserved, share them all: crowding could time tests out, which is worse than a noisy
        // tie-break.
        const shared =
          free.length >= needed && open.length > 0 ? this.all.filter((cpu) => open.includes(cpu)) : this.all;
        const cpus = share.own.length > 0 ? share.own : shared;
        if (share.pinned === cpus.join()) return [];
        share.pinned = cpus.join();
        return [this.pin(name, cpus)];
      });
      return Promise.allSettled(changes);
    };
    return (this.last = this.last.then(apply));
  }
}
