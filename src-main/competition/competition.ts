import { Jobs } from './jobs.ts';
import { resolve } from 'node:path';
import { readRules } from '../folder/index.ts';
import { LiveCompetition } from './live-competition.ts';
import { readFolder } from './reading.ts';
import { Runs } from './runs/runs.ts';

/** An open competition with its running work: what the console and the command line both work on. */
export class Competition extends LiveCompetition {
  readonly jobs: Jobs = new Jobs();
  readonly runs: Runs = new Runs(this, this.jobs);

  /** Leaves no trace in a folder that is not a competition. */
  static open(folder: string, read = readFolder): Competition {
    readRules(resolve(folder));
    return new Competition(resolve(folder), read);
  }

  /** Cancels what is running and waits for it to be recorded. */
  override async close(): Promise<void> {
    await this.jobs.close();
    await super.close();
  }
}
