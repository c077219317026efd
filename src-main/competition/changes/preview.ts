import { isDeepStrictEqual } from 'node:util';
import type { CaseSet, Rules, Snapshot } from '../../model/index.ts';
import { chosenSet, compareRankings, type Preview } from '../../scoring/index.ts';
import type { Store } from '../../store/index.ts';
import type { CompetitionView } from '../competition-view.ts';
import { choosingEntries, interpretFolder, type Reading } from '../reading.ts';
import { takeSnapshot } from '../take-snapshot.ts';
import { writeUnsigned, type PlannedChange } from './planned-change.ts';

export interface PreviewRequest extends PlannedChange {
  /** Other rules, as saving competition.yaml would bring them or, after a freeze, an amendment. */
  rules?: Rules;
}

export interface ChangePreview extends Preview {
  /** How many more results would have to be judged again. */
  newlyStale: number;
}

function underRules(store: Store, { folder, roster, frozen }: Reading, rules: Rules): Reading {
  const selections = choosingEntries(store.journal.all()).filter(({ decision }) => decision.kind === 'select-entry');
  const content =
    frozen === null
      ? { ...folder, roster: { ...folder.roster, rules } }
      : { roster: { ...roster, rules }, versions: [] };
  return { ...interpretFolder(store, content, selections), frozen };
}

/** Writes the change and takes a snapshot. The caller rolls the change back. */
function snapshotAfter(store: Store, reading: Reading, before: Snapshot, change: PreviewRequest): Snapshot {
  writeUnsigned(store, change);
  const when = new Date().toISOString();
  store.journal.append(
    change.decisions.map((decision) => ({ who: 'preview', when, why: 'Not decided yet.', decision })),
  );
  const choices = choosingEntries(store.journal.all());
  const hasSameChoices = isDeepStrictEqual(choices, choosingEntries(before.journal));
  const next = hasSameChoices ? reading : interpretFolder(store, reading.folder, choices);
  return takeSnapshot(store, change.rules === undefined ? next : underRules(store, next, change.rules));
}

/** The set that is ranked by default, unless the change names only cases of the other set. */
function setOf(snapshot: Snapshot, { decisions, selections = [], cases = [] }: PlannedChange): CaseSet {
  const touched = new Set([
    ...cases,
    ...[...decisions, ...selections].flatMap((each) => ('case' in each ? each.case : [])),
  ]);
  const sets = snapshot.cases.filter(({ id }) => touched.has(id)).map(({ set }) => set);
  const usual = chosenSet(snapshot, {});
  return sets.includes(usual) ? usual : (sets[0] ?? usual);
}

/** The set that the change aims at comes first, unless only the other set's results or ranks move. */
function compareBothSets(before: Snapshot, after: Snapshot, set: CaseSet): Preview {
  const aimedAt = compareRankings(before, after, { set });
  const otherCase = [...before.cases, ...after.cases].find((each) => each.set !== set);
  if (otherCase === undefined) return aimedAt;
  const other = compareRankings(before, after, { set: otherCase.set });
  const [first, second] = other.changed && !aimedAt.changed ? [other, aimedAt] : [aimedAt, other];
  const secondMoves = second.changed || second.provisional.before !== second.provisional.after;
  return secondMoves ? { ...first, otherSet: second } : first;
}

const countStale = ({ results }: Snapshot): number => results.filter(({ stale }) => stale).length;

/** What any change would move, computed by the same code that ranks once it is made. Nothing is run or kept. */
export async function previewChange(competition: CompetitionView, change: PreviewRequest): Promise<ChangePreview> {
  // The first snapshot is the slow one, and is taken before the rehearsal keeps every other writer waiting.
  await competition.snapshot();
  const [{ store }, reading] = [competition, await competition.reading()];
  const { before, after } = store.connection.rehearse(() => {
    // In the same transaction, or a result that is judged meanwhile would look like an effect of the change.
    const unchanged = competition.snapshotOf(reading);
    return { before: unchanged, after: snapshotAfter(store, reading, unchanged, change) };
  });
  const newlyStale = Math.max(0, countStale(after) - countStale(before));
  return { ...compareBothSets(before, after, setOf(after, change)), newlyStale };
}
