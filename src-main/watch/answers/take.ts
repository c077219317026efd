import type { Competition } from '../../competition/index.ts';
import { InputError, type Problem } from '../../lib/index.ts';
import type { Snapshot } from '../../model/index.ts';
import type { Delivery } from '../../store/index.ts';

export interface Taking {
  competition: Competition;
  snapshot: Snapshot;
  delivery: Delivery;
  /** The mailbox says whose it is, and the files never do. Undefined while the team has no entry. */
  team: string | undefined;
  /** The cases that the team may know. No answer may depend on the id of any other. */
  known: ReadonlySet<string>;
  /** The judge's own copy. */
  path: string;
  /** Makes a problem fit for the team to read. */
  word: (problem: Problem) => string;
}

/** Resolves to the lines of the receipt. An `InputError` is the refusal. */
export type Take = (taking: Taking) => Promise<string[]>;

export function requireTeam({ team }: Taking): string {
  if (team === undefined) throw new InputError('The team has no entry.', 'Send a version first.');
  return team;
}
