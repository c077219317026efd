import { setMaxListeners } from 'node:events';
import { cpusPerSlot, Session } from '../../judge/index.ts';
import type { CompetitionView } from '../competition-view.ts';
import { pinImages } from '../frozen/pinned-runner.ts';
import type { LiveCompetition } from '../live-competition.ts';
import { refuseUnknownAuditRules } from '../unknown-audit-rules.ts';
import { chooseRunner } from './choose-runner.ts';
import type { EngineOptions } from './engine-options.ts';

/** Opens the runner for a stretch of work, and waits for its sandboxes to be gone afterwards. `view` is the part of the folder that the work is about. */
export async function withSession<Result>(
  competition: LiveCompetition,
  { view = competition, ...options }: EngineOptions & { view?: CompetitionView },
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const reading = await view.reading();
  refuseUnknownAuditRules(reading);
  const { roster, frozen } = reading;
  const { jobs, activities, onBug, signal = new AbortController().signal } = options;
  // Every running sandbox listens to this signal, so Node's limit on listeners does not fit.
  setMaxListeners(0, signal);
  const pins = options.unpinned ? undefined : frozen?.pins;
  const opened = await chooseRunner(competition.folder, options, cpusPerSlot(await reading.pairsInTurns()));
  // Each kind of runner names its images in its own way.
  const runner =
    pins?.runner === opened.kind ? pinImages(opened, pins.images, options.onDrift ?? (() => undefined)) : opened;
  try {
    return await work(
      new Session({ store: competition.store, runner, rules: roster.rules, signal, jobs, activities, onBug }),
    );
  } finally {
    await runner.close();
    competition.tell('results');
  }
}
