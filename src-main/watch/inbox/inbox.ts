import type { Ledger } from '../ledger.ts';
import { listMailboxes } from '../mailboxes.ts';
import type { Publisher } from '../publish/publisher.ts';
import type { WatchLog } from '../watch-log.ts';
import { Mailbox } from './mailbox.ts';

interface Parts {
  root: string;
  ledger: Ledger;
  log: WatchLog;
  publisher: Publisher;
  settleMs: number;
}

/** Every team's inbox. It needs neither the rules nor an engine, so an upload gets its time of receipt even if those fail. */
export class Inbox {
  private mailboxes = new Map<string, Mailbox>();
  private readonly toldWaiting = new Map<string, string>();
  private readonly parts: Parts;

  constructor(parts: Parts) {
    this.parts = parts;
  }

  async poll(): Promise<void> {
    const { root, log } = this.parts;
    const { names, troubles } = listMailboxes(root);
    for (const trouble of troubles) log.trouble(trouble);
    this.mailboxes = new Map(names.map((name) => [name, this.mailboxes.get(name) ?? new Mailbox(name, this.parts)]));
    // Every team is looked at before anything is copied, so that one team's large upload makes no other late.
    for (const [name, mailbox] of this.mailboxes) await log.guard(`inbox/${name}`, () => mailbox.look());
    for (const [name, mailbox] of this.mailboxes) {
      await log.guard(`inbox/${name}`, () => mailbox.receive());
      this.tellWaiting(name, mailbox.waiting());
    }
  }

  /** How long until all that the last poll saw has settled. */
  settlesInMs(): number {
    return Math.max(0, ...[...this.mailboxes.values()].map((mailbox) => mailbox.settlesInMs()));
  }

  private tellWaiting(name: string, lines: readonly string[]): void {
    const text = lines.map((line) => `${line}\n`).join('');
    const told = this.toldWaiting.get(name);
    if (told === text) return;
    this.toldWaiting.set(name, text);
    for (const line of lines) if (!told?.includes(line)) this.parts.log.tell('waiting', `${name}: ${line}`);
    this.parts.publisher.send(name, { 'waiting.txt': text || null });
  }
}
