import type { EngineLoad, QueuedJob } from '../../model/index.ts';
import type { EngineSlots, Resources } from '../../sandbox/index.ts';
import { EngineTurns, type Slot } from './engine-turns.ts';

const NEXT_SHOWN = 50;

export interface QueuePosition {
  /** Lower goes first; equal ones keep their order. */
  priority: number;
  job: QueuedJob;
  /** Whose slot it needs. The first engine's, when it names none. */
  engine?: string;
  /** The limits of its sandboxes, which count against the engine's capacity. */
  needs?: Resources;
}

interface Lane extends EngineSlots {
  running: number;
  /** What the running jobs need, in all. */
  taken: Resources;
  waiting: (QueuePosition & { start: (slot: Slot) => void })[];
  turns: EngineTurns;
}

/** A job that is larger than the whole engine still runs, but alone. */
function hasRoomFor({ capacity, running, taken }: Lane, { needs }: QueuePosition): boolean {
  if (capacity === undefined || needs === undefined || running === 0) return true;
  // Sums of fractions of a CPU are not exact.
  const hasCpus = taken.cpus + needs.cpus < capacity.cpus + 0.001;
  return hasCpus && taken.memoryBytes + needs.memoryBytes <= capacity.memoryBytes;
}

/** Hands out each engine's slots. A team's share is counted over all engines. */
export class Queue {
  private readonly lanes: Lane[];
  private readonly runningByTeam = new Map<string | null, number>();
  private readonly slotsPerTeam: number;

  constructor(engines: readonly EngineSlots[], slotsPerTeam: number = Infinity) {
    this.lanes = engines.map((engine) => {
      const lane: Lane = {
        ...engine,
        running: 0,
        taken: { cpus: 0, memoryBytes: 0 },
        waiting: [],
        turns: new EngineTurns(() => this.startWaiting(lane)),
      };
      return lane;
    });
    this.slotsPerTeam = slotsPerTeam;
  }

  async run<Result>(place: QueuePosition, work: (slot: Slot) => Promise<Result>): Promise<Result> {
    const lane = this.laneOf(place.engine);
    const slot = await new Promise<Slot>((start) => {
      const after = lane.waiting.findLastIndex(({ priority }) => priority <= place.priority);
      lane.waiting.splice(after + 1, 0, { ...place, start });
      if (this.hasShareLeft(place)) this.startWaiting(lane);
    });
    try {
      return await work(slot);
    } finally {
      // After the event loop has turned, so that what this work made possible is in the queue, and a long run of
      // cached results does not starve the window or a signal.
      setImmediate(() => {
        this.occupy(lane, place, -1);
        lane.turns.leave();
        // The team's share may be what another engine was waiting for.
        for (const next of [lane, ...this.lanes.filter((other) => other !== lane)]) this.startWaiting(next);
      });
    }
  }

  /** The first job that waits for this engine. */
  next(engine: QueuePosition['engine']): QueuedJob | undefined {
    return this.laneOf(engine).waiting[0]?.job;
  }

  load(): EngineLoad[] {
    return this.lanes.map(({ name, slots, running, waiting }) => ({
      name,
      slots,
      running,
      waiting: waiting.length,
      next: waiting.slice(0, NEXT_SHOWN).map(({ job }) => job),
    }));
  }

  private laneOf(engine: QueuePosition['engine']): Lane {
    const lane = this.lanes.find(({ name }) => name === engine) ?? this.lanes[0];
    if (lane === undefined) throw new Error('A queue needs an engine.');
    return lane;
  }

  private hasShareLeft({ job: { team } }: QueuePosition): boolean {
    return team === null || (this.runningByTeam.get(team) ?? 0) < this.slotsPerTeam;
  }

  private occupy(lane: Lane, { job: { team }, needs }: QueuePosition, slots: number): void {
    lane.running += slots;
    lane.taken.cpus += slots * (needs?.cpus ?? 0);
    lane.taken.memoryBytes += slots * (needs?.memoryBytes ?? 0);
    this.runningByTeam.set(team, (this.runningByTeam.get(team) ?? 0) + slots);
  }

  private startWaiting(lane: Lane): void {
    while (lane.running < lane.slots && lane.turns.isOpen) {
      const at = lane.waiting.findIndex((place) => this.hasShareLeft(place));
      const next = lane.waiting[at];
      // Smaller jobs do not pass one that waits for room, or it might wait for ever.
      if (next === undefined || !hasRoomFor(lane, next)) return;
      lane.waiting.splice(at, 1);
      this.occupy(lane, next, 1);
      next.start(lane.turns.enter());
    }
  }
}
