import type { Activity } from '../model/index.ts';

export interface ActivityHandle {
  update(change: Partial<Pick<Activity, 'stage' | 'engine' | 'detail' | 'logFile'>>): void;
}

/** What the judge is doing now, for progress bars and live screens. */
export class Activities {
  private readonly current = new Map<number, Activity>();
  private readonly onChange: () => void;
  private lastId = 0;

  constructor(onChange: () => void = () => undefined) {
    this.onChange = onChange;
  }

  list(): Activity[] {
    return [...this.current.values()].map((activity) => ({ ...activity }));
  }

  async during<Result>(
    subject: Pick<Activity, 'kind' | 'case' | 'team'>,
    work: (handle: ActivityHandle) => Promise<Result>,
  ): Promise<Result> {
    const id = ++this.lastId;
    const activity: Activity = {
      ...subject,
      id,
      stage: null,
      engine: null,
      detail: '',
      startedAt: new Date().toISOString(),
      logFile: null,
    };
    this.current.set(id, activity);
    this.onChange();
    try {
      return await work({
        update: (change) => {
          Object.assign(activity, change);
          this.onChange();
        },
      });
    } finally {
      this.current.delete(id);
      this.onChange();
    }
  }
}
