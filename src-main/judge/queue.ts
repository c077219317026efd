export interface Place {
  /** Lower goes first; equal ones keep their order. */
  priority: number;
  /** Whose share of the slots it uses. */
  team?: string;
}

interface Waiting extends Place {
  start: () => void;
}

/** Hands out an engine's slots. */
export class Queue {
  private readonly waiting: Waiting[] = [];
  private readonly runningByTeam = new Map<string | undefined, number>();
  private readonly slotsPerTeam: number;
  private freeSlots: number;

  constructor(slots: number, slotsPerTeam: number = Infinity) {
    this.freeSlots = slots;
    this.slotsPerTeam = slotsPerTeam;
  }

  async run<Result>(place: Place, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((start) => {
      const after = this.waiting.findLastIndex(({ priority }) => priority <= place.priority);
      this.waiting.splice(after + 1, 0, { ...place, start });
      this.startWaiting();
    });
    try {
      return await work();
    } finally {
      // After the event loop has turned, so that what this work made possible is in the queue, and a long run of
      // cached results does not starve the window or a signal.
      setImmediate(() => {
        this.occupy(place, -1);
        this.startWaiting();
      });
    }
  }

  private occupy({ team }: Place, slots: number): void {
    this.freeSlots -= slots;
    this.runningByTeam.set(team, (this.runningByTeam.get(team) ?? 0) + slots);
  }

  private startWaiting(): void {
    while (this.freeSlots > 0) {
      const at = this.waiting.findIndex(
        ({ team }) => team === undefined || (this.runningByTeam.get(team) ?? 0) < this.slotsPerTeam,
      );
      const [next] = at === -1 ? [] : this.waiting.splice(at, 1);
      if (next === undefined) return;
      this.occupy(next, 1);
      next.start();
    }
  }
}
