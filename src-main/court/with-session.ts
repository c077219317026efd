import { setMaxListeners } from 'node:events';
import type { Activities } from '../judge/activities.ts';
import { Session, type SessionOptions } from '../judge/session.ts';
import { cpusPerSlot } from '../judge/timed-agents.ts';
import type { Drift } from '../model/pins.ts';
import type { RunnerKind } from '../model/vocabulary.ts';
import { chooseRunner } from './choose-runner.ts';
import type { Court } from './court.ts';
import { pinImages } from './pinned-runner.ts';

export interface EngineOptions extends Pick<SessionOptions, 'onBug'> {
  runner?: RunnerKind;
  jobs?: number;
  /** Judges on a cluster without first proving that its sandboxes are cut off from the network. */
  allowUnenforcedNetwork?: boolean;
  signal?: AbortSignal;
  activities?: Activities;
  /** Set when code from outside the folder will run, as in a dry run. */
  bringsCode?: boolean;
  /** Takes images as their names stand now, even after a freeze. */
  unpinned?: boolean;
  onDrift?: (drift: Drift) => void;
}

/** Opens the runner for a stretch of work, and waits for its sandboxes to be gone afterwards. */
export async function withSession<Result>(
  court: Court,
  options: EngineOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { roster, pairs, frozen } = await court.reading();
  const { jobs, activities, onBug, signal = new AbortController().signal } = options;
  // Every running sandbox listens to it.
  setMaxListeners(0, signal);
  const pins = options.unpinned ? undefined : frozen?.pins;
  const opened = await chooseRunner(court.folder, options, cpusPerSlot(pairs));
  // Each kind of runner names its images in its own way.
  const runner =
    pins?.runner === opened.kind ? pinImages(opened, pins.images, options.onDrift ?? (() => undefined)) : opened;
  try {
    return await work(
      new Session({ store: court.store, runner, rules: roster.rules, signal, jobs, activities, onBug }),
    );
  } finally {
    await runner.close();
    court.tell('results');
  }
}
