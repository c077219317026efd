import { clamp } from 'es-toolkit/math';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Competition } from '../competition/index.ts';
import { takeWatchLock, type Delivery } from '../store/index.ts';
import { answer } from './answers/answer.ts';
import { Inbox } from './inbox/inbox.ts';
import { Validator, type Engine } from './judging/validator.ts';
import { Ledger } from './ledger.ts';
import { receiptFiles, titleOf } from './publish/outbox.ts';
import { Publisher } from './publish/publisher.ts';
import { Retries } from './retries.ts';
import { WatchLog, type WatchEvent } from './watch-log.ts';

export const DEFAULT_SETTLE_SECONDS = 10;

/** A loop rests `factor` times as long as its step took, within bounds, so that a large competition leaves time to judge. */
interface Pace {
  factor: number;
  leastMs: number;
  mostMs: number;
}

const PACES = {
  // A look fixes the time of receipt, so it is never put off for long.
  look: { factor: 4, leastMs: 500, mostMs: 2000 },
  work: { factor: 0, leastMs: 500, mostMs: 500 },
  publish: { factor: 10, leastMs: 1000, mostMs: 120_000 },
  reread: { factor: 20, leastMs: 15_000, mostMs: 300_000 },
} satisfies Record<string, Pace>;

export interface WatchOptions extends Partial<Engine> {
  /** Does what is there, and ends. */
  once?: boolean;
  /** How long a folder or a plain file must stay unchanged to count as whole. */
  settleSeconds?: number;
  /** Set if the caller reads the competition's folder again whenever it changes. */
  isFolderFollowed?: boolean;
  /** Called once this process is the competition's only watcher. */
  onStarted?: () => void;
  onEvent: (event: WatchEvent) => void;
}

/** Receives, answers, judges and publishes. Each is a loop of its own, so a long run delays no receipt. */
class Watcher {
  private readonly competition: Competition;
  private readonly signal: AbortSignal;
  private readonly log: WatchLog;
  private readonly ledger: Ledger;
  private readonly publisher: Publisher;
  private readonly inbox: Inbox;
  private readonly validator: Validator;
  private readonly unanswered: Retries;

  constructor(competition: Competition, options: WatchOptions, signal: AbortSignal) {
    const { once = false, settleSeconds = DEFAULT_SETTLE_SECONDS, runner, jobs, allowUnenforcedNetwork } = options;
    const [log, ledger] = [new WatchLog(options.onEvent), new Ledger(competition.store.deliveries)];
    const publisher = new Publisher(competition, ledger, log);
    const engine = { runner, jobs, allowUnenforcedNetwork, signal };
    [this.competition, this.signal, this.log, this.ledger, this.publisher] = [
      competition,
      signal,
      log,
      ledger,
      publisher,
    ];
    this.inbox = new Inbox({ root: competition.folder, ledger, log, publisher, settleMs: settleSeconds * 1000 });
    this.validator = new Validator({ competition, ledger, log, retries: new Retries(once), engine });
    this.unanswered = new Retries(once);
  }

  async once(): Promise<void> {
    await this.inbox.poll();
    await this.rest(this.inbox.settlesInMs() + 10);
    await this.inbox.poll();
    await this.answerAll();
    await this.publisher.publish();
    await this.judgeAll();
  }

  async forever(isFolderFollowed: boolean): Promise<void> {
    const { competition } = this;
    const reread = (): Promise<void> =>
      this.repeat('The folder cannot be read', PACES.reread, () => competition.refresh());
    await Promise.all([
      this.repeat('The inbox cannot be read', PACES.look, () => this.inbox.poll()),
      this.repeat('Nothing is taken in', PACES.work, () => this.answerAll()),
      this.repeat('Nothing is judged', PACES.work, () => this.judgeAll()),
      this.repeat('Nothing is published', PACES.publish, () => this.publisher.publish()),
      isFolderFollowed || this.rest(PACES.reread.leastMs).then(reread),
    ]);
  }

  private async answerAll(): Promise<void> {
    const keyOf = ({ mailbox, number }: Delivery): string => `${mailbox}/${number}`;
    while (!this.signal.aborted) {
      const waiting = this.ledger.deliveries.filter((each) => each.answer === null);
      // While the rules cannot be read this throws, so that deliveries keep their order and use up no tries.
      if (waiting.length > 0) await this.competition.reading();
      const delivery = this.unanswered.next(waiting, keyOf);
      if (delivery === undefined) return;
      const subject = `${delivery.mailbox}: ${titleOf(delivery)}`;
      await this.log.guard(`${subject} is kept, and waits to be taken in`, async () => {
        await this.competition.refresh();
        const given = await answer(this.competition, delivery);
        this.ledger.update(delivery, { answer: given });
        this.publisher.send(delivery.mailbox, receiptFiles([delivery]));
        this.log.tell(
          given.isTaken ? 'taken' : 'refused',
          [subject, ...given.lines].map((line) => line.trim().replace(/(?<![.?])$/, '.')).join(' '),
        );
      });
    }
  }

  private async judgeAll(): Promise<void> {
    while (await this.validator.judgeNext()) await this.publisher.publish();
  }

  private async repeat(subject: string, { factor, leastMs, mostMs }: Pace, step: () => unknown): Promise<void> {
    while (!this.signal.aborted) {
      const startedMs = performance.now();
      await this.log.guard(subject, step);
      await this.rest(clamp(factor * (performance.now() - startedMs), leastMs, mostMs));
    }
  }

  private rest(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.signal }).catch(() => undefined);
  }
}

/** Resolves when it is stopped, or with `once` when it is done. Rejects if another process is watching. */
export function watch(competition: Competition, options: WatchOptions): Promise<void> {
  return competition.jobs.start({ kind: 'watch', signal: options.signal }, async ({ signal }) => {
    const release = takeWatchLock(competition.store.folder);
    try {
      const watcher = new Watcher(competition, options, signal);
      options.onStarted?.();
      await (options.once ? watcher.once() : watcher.forever(options.isFolderFollowed === true));
    } finally {
      release();
    }
  });
}
