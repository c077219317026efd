import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, InputError, move, writeAtomically, type Hash, type Problem } from '../lib/index.ts';

const RECORD = 'delivery.json';

/** Something that a team put in its inbox, as the judge received it. */
export interface Delivery {
  /** The name of the team's folder in inbox/. */
  mailbox: string;
  /** Counts the mailbox's deliveries from 1. */
  number: number;
  /** The team chose it, so it is only ever shown or compared. */
  name: string;
  kind: 'version' | 'rebuttal' | 'appeal';
  /** By the judge's clock. No two deliveries to one mailbox have the same. */
  received: string;
  /** Of the files' names and bytes. */
  content: Hash;
  /** Of the files' sizes and times, so that files that have not changed need not be read again. */
  stamp: Hash;
  /** Why the files could not be copied. */
  problem: Problem | null;
  /** What the team is told. Null until the delivery has been taken in or refused. */
  answer: { isTaken: boolean; lines: string[] } | null;
  /** Set once a version has had all its judging, so that a case that is added later does not start it again. */
  isValidated?: true;
}

function foldersIn(path: string): string[] {
  return (existsSync(path) ? readdirSync(path, { withFileTypes: true }) : []).flatMap((child) =>
    child.isDirectory() ? join(path, child.name) : [],
  );
}

function readRecord(folder: string): Delivery {
  const file = join(folder, RECORD);
  const text = readFileSync(file, 'utf8');
  try {
    return JSON.parse(text) as Delivery;
  } catch {
    throw new InputError('The record of a delivery is damaged.', 'Restore it from a backup, or remove its folder.', {
      file,
    });
  }
}

/**
 * A folder for each delivery, with its record and, until it is answered, a copy of its files. The folder appears whole or
 * not at all, so a process that is killed leaves each delivery unknown, waiting or answered. Only the watcher writes here.
 */
export class Deliveries {
  private readonly folder: string;
  /** The folders of deliveries that were seen answered. An answer is never taken back. */
  private readonly answered = new Set<string>();

  constructor(stateFolder: string) {
    this.folder = join(stateFolder, 'deliveries');
  }

  /** Oldest first. */
  all(): Delivery[] {
    return this.folders()
      .map(readRecord)
      .sort((a, b) => compareText(a.received, b.received));
  }

  /** Those with no answer yet. It is cheap to ask often. */
  waiting(): Delivery[] {
    return this.folders().flatMap((folder) => {
      // A folder with no record is one that an organizer is removing.
      if (this.answered.has(folder) || !existsSync(join(folder, RECORD))) return [];
      const delivery = readRecord(folder);
      if (delivery.answer === null) return delivery;
      this.answered.add(folder);
      return [];
    });
  }

  /** Moves `draft` into place. The copy of the files must be in its `files` folder. */
  add(delivery: Delivery, draft: string): void {
    writeAtomically(join(draft, RECORD), JSON.stringify(delivery));
    mkdirSync(join(this.folder, delivery.mailbox), { recursive: true });
    move(draft, this.folderOf(delivery));
  }

  update(delivery: Delivery): void {
    writeAtomically(join(this.folderOf(delivery), RECORD), JSON.stringify(delivery));
    if (delivery.answer !== null) rmSync(this.filesOf(delivery), { recursive: true, force: true });
  }

  folderOf({ mailbox, number }: Delivery): string {
    return join(this.folder, mailbox, String(number));
  }

  filesOf(delivery: Delivery): string {
    return join(this.folderOf(delivery), 'files');
  }

  private folders(): string[] {
    return foldersIn(this.folder).flatMap(foldersIn);
  }
}
