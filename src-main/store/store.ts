import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../lib/index.ts';
import { BlobStore } from './blob-store.ts';
import { Connection } from './connection.ts';
import { Deliveries } from './deliveries.ts';
import { AdversarialResults } from './tables/adversarial-results.ts';
import { Attempts } from './tables/attempts.ts';
import { Cache } from './tables/cache.ts';
import { Calibrations } from './tables/calibrations.ts';
import { Journal } from './tables/journal.ts';
import { PinStore } from './tables/pins.ts';

export const STATE_FOLDER = '.patchcourt';

/** All that Patchcourt keeps about a competition, by subject. */
export class Store {
  readonly folder: string;
  readonly connection: Connection;
  readonly blobs: BlobStore;
  readonly attempts: Attempts;
  readonly calibrations: Calibrations;
  readonly cache: Cache;
  readonly adversarial: AdversarialResults;
  readonly journal: Journal;
  readonly pins: PinStore;
  readonly deliveries: Deliveries;

  constructor(competitionFolder: string) {
    this.folder = join(competitionFolder, STATE_FOLDER);
    mkdirSync(this.folder, { recursive: true });
    const ignore = join(this.folder, '.gitignore');
    if (!existsSync(ignore)) writeAtomically(ignore, '*\n');
    const connection = new Connection(join(this.folder, 'patchcourt.sqlite'));
    this.connection = connection;
    this.blobs = new BlobStore(join(this.folder, 'blobs'));
    this.attempts = new Attempts(connection);
    this.journal = new Journal(connection);
    this.pins = new PinStore(connection, this.journal);
    this.calibrations = new Calibrations(connection, this.pins);
    this.deliveries = new Deliveries(this.folder);
    this.cache = new Cache(connection);
    this.adversarial = new AdversarialResults(connection, this.calibrations);
  }

  close(): void {
    this.connection.database.close();
  }
}
