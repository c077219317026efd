/** What a job in a slot can ask of its engine. */
export interface Slot {
  /** Runs `work` once no other job on the engine is at work, and lets none start meanwhile. */
  alone: <Result>(work: () => Promise<Result>) => Promise<Result>;
  /** Waits for something that another job holds. The waiting job counts as idle, so the other job can run alone. */
  standBy: (until: Promise<unknown>) => Promise<void>;
}

/**
 * Lets the jobs that hold an engine's slots take turns at having the engine alone. A job that waits for its turn keeps
 * its slot but is not at work, so any number can ask at once.
 */
export class EngineTurns {
  private atWork = 0;
  private isTaken = false;
  private readonly wantAlone: (() => void)[] = [];
  private readonly wantBack: (() => void)[] = [];
  private readonly onOpen: () => void;

  /** `onOpen` is called when new jobs may start again. */
  constructor(onOpen: () => void) {
    this.onOpen = onOpen;
  }

  get isOpen(): boolean {
    return !this.isTaken && this.wantAlone.length === 0;
  }

  /** Call this only while `isOpen`, and `leave` when the job has ended. */
  enter(): Slot {
    this.atWork += 1;
    let isAlone = false;
    return {
      alone: async (work) => {
        if (isAlone) return work();
        await new Promise<void>((start) => {
          this.wantAlone.push(start);
          this.leave();
        });
        isAlone = true;
        try {
          return await work();
        } finally {
          isAlone = this.isTaken = false;
          this.advance();
          if (this.isOpen) this.onOpen();
        }
      },
      standBy: async (until) => {
        this.leave();
        await until.catch(() => undefined);
        await new Promise<void>((resume) => {
          this.wantBack.push(resume);
          this.advance();
        });
      },
    };
  }

  leave(): void {
    this.atWork -= 1;
    this.advance();
  }

  private advance(): void {
    if (this.isTaken) return;
    const resumed = this.wantBack.splice(0);
    const [next] = this.atWork + resumed.length === 0 ? this.wantAlone.splice(0, 1) : [];
    this.isTaken = next !== undefined;
    for (const start of next ? [next] : resumed) {
      this.atWork += 1;
      start();
    }
  }
}
