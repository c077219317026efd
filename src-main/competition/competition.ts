import { resolve } from 'node:path';
import { readRules } from '../folder/index.ts';
import { LiveCompetition } from './live-competition.ts';
import { readFolder } from './reading.ts';
import { Runs } from './runs/runs.ts';

/** An open competition with its running work: what the console and the command line both work on. */
export class Competition extends LiveCompetition {
  readonly runs: Runs = new Runs(this);
  private readonly otherWork = new Map<AbortController, Promise<unknown>>();

  /** Leaves no trace in a folder that is not a competition. */
  static open(folder: string, read = readFolder): Competition {
    readRules(resolve(folder));
    return new Competition(resolve(folder), read);
  }

  /** For work that nobody waits for: closing aborts it, and waits until it has left the store. */
  untilClosed(controller: AbortController, work: Promise<unknown>): void {
    this.otherWork.set(
      controller,
      work.finally(() => this.otherWork.delete(controller)),
    );
  }

  /** Cancels what is running and waits for it to be recorded. */
  override async close(): Promise<void> {
    for (const controller of this.otherWork.keys()) controller.abort();
    await Promise.allSettled(this.otherWork.values());
    await this.runs.stop();
    await super.close();
  }
}
