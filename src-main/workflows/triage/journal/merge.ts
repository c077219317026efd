import type { CompetitionView, PlannedChange } from '../../../competition/index.ts';
import { InputError, plural } from '../../../lib/index.ts';
import { standingEntries, subjectOf, type JournalEntry } from '../../../model/index.ts';
import type { TeamView } from '../blind.ts';
import { itemId } from '../inbox/item.ts';
import { readJournalFile } from './journal-file.ts';
import { describeDecision } from './journal-rows.ts';
import { checkKeepsSealedTests } from './sealed-tests.ts';

export const SIDES = ['ours', 'theirs'] as const;
export type Side = (typeof SIDES)[number];

/** Two organizers ruled differently on one subject, and neither ruling was made to replace the other. */
type Conflict = { id: string } & Record<Side, JournalEntry>;

export interface Merge {
  /** Their entries that this journal lacks. */
  incoming: JournalEntry[];
  /** How many of theirs it has already. */
  known: number;
  /** Their entries that mean something only in their own database. */
  skipped: JournalEntry[];
  conflicts: Conflict[];
  /** Rulings that an older entry, arriving late, would otherwise displace. */
  restated: JournalEntry[];
}

export interface MergeView {
  incoming: number;
  known: number;
  skipped: string[];
  conflicts: ({ id: string } & Record<Side, Pick<JournalEntry, 'who' | 'when' | 'why'> & { what: string }>)[];
}

const rulingOf = ({ decision }: JournalEntry): string => ('ruling' in decision ? decision.ruling : decision.kind);

function portableIds(journal: readonly JournalEntry[]): Set<string> {
  const ids = new Set<string>();
  for (const { id, decision } of journal) {
    if (decision.kind === 'undo' ? ids.has(decision.entry) : subjectOf(decision) !== null) ids.add(id);
  }
  return ids;
}

export function compareJournals(ours: readonly JournalEntry[], theirs: readonly JournalEntry[]): Merge {
  const [ourIds, theirIds] = [new Set(ours.map(({ id }) => id)), portableIds(theirs)];
  const unknown = theirs.filter(({ id }) => !ourIds.has(id));
  const incoming = unknown.filter(({ id }) => theirIds.has(id));
  const merged = standingEntries([...ours, ...incoming]);
  const standing = new Set(merged.map(({ id }) => id));
  const lastBySubject = (journal: readonly JournalEntry[]): Map<string | null, JournalEntry> =>
    new Map(journal.filter(({ id }) => standing.has(id)).map((entry) => [subjectOf(entry.decision), entry]));
  const [ourLast, mergedLast] = [lastBySubject(ours), lastBySubject(merged)];

  const conflicts: Conflict[] = [];
  const restated: JournalEntry[] = [];
  // Not only what is incoming: once a settlement is undone, each journal ends on the ruling that it received last.
  for (const [subject, their] of lastBySubject(theirs)) {
    const our = ourLast.get(subject);
    if (subject === null || our === undefined) continue;
    const [weKnew, theyKnew] = [ourIds.has(their.id), theirIds.has(our.id)];
    const [winner, last] = [weKnew ? our : their, mergedLast.get(subject) ?? our];
    const differ = rulingOf(our) !== rulingOf(their);
    if (differ && weKnew === theyKnew) {
      conflicts.push({ id: itemId('conflict', our.id, their.id), ours: our, theirs: their });
    } else if (last.id !== winner.id && (differ || rulingOf(last) !== rulingOf(winner))) restated.push(winner);
  }
  const skipped = unknown.filter(({ id }) => !theirIds.has(id));
  return { incoming, known: theirs.length - unknown.length, skipped, conflicts, restated };
}

/** A conflict is settled by a new decision, which both sides then have last when they next merge. */
export function settleMerge(
  { incoming, conflicts, restated }: Merge,
  choose: (conflict: string) => Side | undefined,
): PlannedChange {
  const kept = conflicts.flatMap((conflict) => {
    const side = choose(conflict.id);
    return side === undefined ? [] : conflict[side];
  });
  if (kept.length < conflicts.length)
    throw new InputError(
      `${plural(conflicts.length - kept.length, 'conflict')} must be settled first.`,
      'Keep ours or theirs for each.',
    );
  return { imported: incoming, decisions: [...restated, ...kept].map(({ decision }) => decision) };
}

/** What the merge would write into this competition's journal. */
export async function planMerge(
  competition: CompetitionView,
  merge: Merge,
  choose: (conflict: string) => Side | undefined,
): Promise<PlannedChange> {
  const plan = settleMerge(merge, choose);
  checkKeepsSealedTests(await competition.snapshot(), plan);
  return plan;
}

export function viewMerge({ incoming, known, skipped, conflicts }: Merge, teamView: TeamView): MergeView {
  const show = ({ who, when, why, decision }: JournalEntry): MergeView['conflicts'][number][Side] => ({
    who,
    when,
    why: teamView.text(why),
    what: describeDecision(decision, teamView),
  });
  return {
    incoming: incoming.length,
    known,
    skipped: skipped.map(({ decision }) => describeDecision(decision, teamView)),
    conflicts: conflicts.map(({ id, ours, theirs }) => ({ id, ours: show(ours), theirs: show(theirs) })),
  };
}

/** Compares our journal with the one that another organizer exported to `file`. */
export async function readMerge(competition: CompetitionView, file: string): Promise<Merge> {
  const { rules, journal } = await competition.snapshot();
  return compareJournals(journal, readJournalFile(file, rules.name));
}
