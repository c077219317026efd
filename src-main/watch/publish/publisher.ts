import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { appealsToCome, hasDeadlinePassed, type Competition, type Reading } from '../../competition/index.ts';
import { nameKey } from '../../folder/index.ts';
import { hashValue, messageOf, type Hash } from '../../lib/index.ts';
import type { Ledger } from '../ledger.ts';
import { listMailboxes, sharedFolder } from '../mailboxes.ts';
import type { WatchLog } from '../watch-log.ts';
import { receiptFiles, resultFiles } from './outbox.ts';
import { writeShared, type SharedFiles } from './shared-files.ts';
import { siteFiles } from './site.ts';

/** Even with no news, everything is compared this often, which brings back a file that was removed or could not be written. */
const COMPARE_MS = 10 * 60_000;

const hashes = new WeakMap<Reading, Hash>();

function hashOf(reading: Reading): Hash {
  const hash = hashes.get(reading) ?? hashValue([reading.roster, reading.folder.versions]);
  hashes.set(reading, hash);
  return hash;
}

/** Keeps outbox/ and site/ equal to what the store says. Neither is ever read as a source. */
export class Publisher {
  private readonly inTurn = pLimit(1);
  private published = '';
  private readonly competition: Competition;
  private readonly ledger: Ledger;
  private readonly log: WatchLog;

  constructor(competition: Competition, ledger: Ledger, log: WatchLog) {
    [this.competition, this.ledger, this.log] = [competition, ledger, log];
  }

  send(mailbox: string, files: SharedFiles): void {
    this.write(`outbox/${mailbox}`, () => join(sharedFolder(this.competition.folder, 'outbox'), mailbox), files);
  }

  /** Does nothing if nothing has changed. */
  publish(): Promise<void> {
    return this.inTurn(async () => {
      const { competition } = this;
      const [reading, snapshot] = [await competition.reading(), await competition.snapshot()];
      const revision = competition.store.connection.revision();
      const state = [
        hashOf(reading),
        revision,
        hasDeadlinePassed(snapshot),
        appealsToCome(competition.store, snapshot.rules)?.code,
        Math.floor(Date.now() / COMPARE_MS),
      ].join();
      if (state === this.published) return;
      const { names } = listMailboxes(competition.folder);
      const taken = new Set(names.map(nameKey));
      for (const mailbox of [...names, ...snapshot.teams.map(({ id }) => id).filter((id) => !taken.has(nameKey(id)))]) {
        this.send(mailbox, receiptFiles(this.ledger.of(mailbox)));
        await this.log.guard(`outbox/${mailbox}`, async () =>
          this.send(mailbox, await resultFiles(competition, mailbox)),
        );
        // The inboxes must be looked at meanwhile, since that fixes the time of receipt.
        await setImmediate();
      }
      this.write('site', () => sharedFolder(competition.folder, 'site'), await siteFiles(competition));
      this.published = state;
    });
  }

  private write(shown: string, folder: () => string, files: SharedFiles): void {
    try {
      for (const failure of writeShared(folder(), files)) this.log.trouble(`${shown}/${failure}`);
    } catch (error) {
      this.log.trouble(`${shown}: ${messageOf(error)}`);
    }
  }
}
