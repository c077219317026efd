import { join } from 'node:path';
import { withDraft } from '../../folder/index.ts';
import { hashValue, InputError, type Hash } from '../../lib/index.ts';
import type { Delivery } from '../../store/index.ts';
import type { Ledger } from '../ledger.ts';
import { sharedFolder } from '../mailboxes.ts';
import { inFolder } from '../no-links.ts';
import { copyUpload, findCutZip } from './copy.ts';
import { listUploads, lookAt, type Upload } from './uploads.ts';
import { hasMoved, quoted } from './walk.ts';

/** A zip shows by itself that it is whole, so it need not be left alone for long. */
const ZIP_SETTLE_MS = 1000;
/** A time of receipt further ahead than this came from a wrong clock, and must not make every later upload late. */
const LONGEST_STEP_BACK_MS = 3_600_000;

interface Sighting {
  upload: Upload;
  /** When the judge first saw the upload as it is now. That is its time of receipt, so settling never makes it late. */
  seenMs: number;
  /** On the monotonic clock. */
  settlesAtMs: number;
  isHandled: boolean;
  unfinished: string | null;
}

/** One team's inbox. It is only ever read, so a synced drive or a git clone is not disturbed. */
export class Mailbox {
  private sightings = new Map<string, Sighting>();
  private lastSeenMs = 0;
  private trouble: string | null = null;
  private readonly root: string;
  private readonly name: string;
  private readonly ledger: Ledger;
  private readonly settleMs: number;

  constructor(name: string, { root, ledger, settleMs }: { root: string; ledger: Ledger; settleMs: number }) {
    [this.name, this.root, this.ledger, this.settleMs] = [name, root, ledger, settleMs];
  }

  /** Notes what is new or has changed. */
  look(): void {
    let uploads: Upload[] = [];
    try {
      uploads = this.open(listUploads);
      this.trouble = null;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.trouble = error.message;
    }
    const sightings = uploads.map((upload) => {
      const known = this.sightings.get(upload.name);
      return known?.upload.stamp === upload.stamp ? known : this.sight(upload);
    });
    this.sightings = new Map(sightings.sort((a, b) => a.seenMs - b.seenMs).map((each) => [each.upload.name, each]));
  }

  /** Copies what has settled into the ledger, in the order of receipt. */
  async receive(): Promise<void> {
    for (const sighting of this.sightings.values()) {
      if (sighting.isHandled) continue;
      if (performance.now() < sighting.settlesAtMs) return;
      try {
        await withDraft(this.root, (draft) => Promise.resolve(this.open((held) => this.copy(held, sighting, draft))));
      } catch (error) {
        if (!hasMoved(error)) throw error;
      }
    }
  }

  /** How long until all that is here now has settled. */
  settlesInMs(): number {
    const open = [...this.sightings.values()].filter(({ isHandled }) => !isHandled);
    return Math.max(0, ...open.map(({ settlesAtMs }) => settlesAtMs - performance.now()));
  }

  /** For the team: why something is not taken in yet. */
  waiting(): string[] {
    const paths = [...this.sightings.values()].flatMap(({ unfinished }) => unfinished ?? []);
    const lines = paths.map((path) => `${quoted(path)} is not whole yet. If its upload has ended, send it again.`);
    return this.trouble === null ? lines : [this.trouble];
  }

  private open<Result>(work: (held: string) => Result): Result {
    return inFolder(join(sharedFolder(this.root, 'inbox'), this.name), work);
  }

  private sight(upload: Upload): Sighting {
    // Distinct times keep the order, and let a delivery find its own version again after a kill.
    const nowMs = Date.now();
    const earlier = [this.lastSeenMs, ...this.ledger.of(this.name).map(({ received }) => Date.parse(received))];
    this.lastSeenMs = earlier.reduce(
      (at, ms) => (ms < nowMs + LONGEST_STEP_BACK_MS ? Math.max(at, ms + 1) : at),
      nowMs,
    );
    const settleMs = upload.isZip ? Math.min(ZIP_SETTLE_MS, this.settleMs) : this.settleMs;
    const isHandled = this.ledger.lastNamed(this.name, upload.name)?.stamp === upload.stamp;
    return { upload, seenMs: this.lastSeenMs, settlesAtMs: performance.now() + settleMs, isHandled, unfinished: null };
  }

  private copy(held: string, sighting: Sighting, draft: string): void {
    const { upload } = sighting;
    let [content, problem]: [Hash, Delivery['problem']] = ['', upload.problem];
    try {
      if (problem === null) sighting.unfinished = upload.unfinished ?? findCutZip(held, upload);
      if (problem === null && sighting.unfinished === null) content = copyUpload(held, upload, join(draft, 'files'));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = error.problem;
    }
    if (lookAt(held, upload.name, upload.members)?.stamp !== upload.stamp) return;
    if (problem !== null) content = hashValue(problem);
    // The same bytes under the same name were only touched, or synced again.
    if (sighting.unfinished === null && this.ledger.lastNamed(this.name, upload.name)?.content !== content) {
      const { name, kind, stamp } = upload;
      const received = new Date(sighting.seenMs).toISOString();
      this.ledger.add({ mailbox: this.name, name, kind, received, content, stamp, problem }, draft);
    }
    sighting.isHandled = true;
  }
}
