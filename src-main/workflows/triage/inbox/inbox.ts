import type { CompetitionView } from '../../../competition/index.ts';
import { compareNatural, compareText, InputError } from '../../../lib/index.ts';
import { standingEntries, type Snapshot } from '../../../model/index.ts';
import type { Store } from '../../../store/index.ts';
import { appealItems } from './appeal-items.ts';
import { liveCells, type PlacedCell } from './cells.ts';
import { faultItems } from './fault-items.ts';
import { findingItems } from './finding-items.ts';
import { comparedPatches } from './fingerprints.ts';
import { ruledBy, type FaultItem, type FindingItem, type Item, type SimilarityItem } from './item.ts';
import { similarityItems } from './similarity-items.ts';
import { withStakes } from './stakes.ts';
import { weaknessItems } from './weakness-items.ts';

const STATE_ORDER = { open: 0, deferred: 1, info: 2, cleared: 3, upheld: 3, accepted: 3, dismissed: 3 };
const STAKE_ORDER = { rank: 0, score: 1, none: 2 };
const SHORTEST_ID = 4;

const unstaked = new WeakMap<Snapshot, { cells: PlacedCell[]; items: (FaultItem | FindingItem)[] }>();
const uncompared = new WeakMap<Snapshot, { cells: PlacedCell[]; items: Item[] }>();
const comparisons = new WeakMap<Store, { key: string; items: SimilarityItem[] }>();

/** Comparing all teams is the costly part, so a ruling does not repeat it and a run defers it to its end. */
async function compareTeams(competition: CompetitionView, cells: readonly PlacedCell[]): Promise<SimilarityItem[]> {
  const key = cells.map(({ result }) => `${result.id}${result.stale}`).join();
  const last = comparisons.get(competition.store);
  if (last?.key === key) return last.items;
  // Sorted now, so that sorting the whole inbox after each ruling has little to do.
  const items = similarityItems(await comparedPatches(competition, cells)).sort(byUrgency);
  comparisons.set(competition.store, { key, items });
  return items;
}

/** What keeps the ranking provisional comes before a rejection, which stands by itself. */
function kindOrder(item: Item): number {
  if (item.kind !== 'finding') return { appeal: -1, fault: 0, weakness: 2, similarity: 5 }[item.kind];
  return item.holdsRanking ? 1 : item.severity === 'reject' ? 3 : 4;
}

function byUrgency(a: Item, b: Item): number {
  return (
    STATE_ORDER[a.state] - STATE_ORDER[b.state] ||
    STAKE_ORDER[a.stake] - STAKE_ORDER[b.stake] ||
    compareText(b.entry?.when ?? '', a.entry?.when ?? '') ||
    kindOrder(a) - kindOrder(b) ||
    compareNatural(a.case ?? '', b.case ?? '') ||
    compareText(a.id, b.id)
  );
}

/** The faults and findings, without their stakes. */
function unstakedItems(store: Store, snapshot: Snapshot): { cells: PlacedCell[]; items: (FaultItem | FindingItem)[] } {
  let known = unstaked.get(snapshot);
  if (known === undefined) {
    const cells = liveCells(snapshot);
    known = { cells, items: [...faultItems(store, cells), ...findingItems(store, cells)] };
    unstaked.set(snapshot, known);
  }
  return known;
}

/** Every item but those that come from comparing teams. */
function uncomparedItems({ store }: CompetitionView, snapshot: Snapshot): { cells: PlacedCell[]; items: Item[] } {
  let known = uncompared.get(snapshot);
  if (known === undefined) {
    const { cells, items } = unstakedItems(store, snapshot);
    known = { cells, items: [...withStakes(snapshot, items), ...weaknessItems(snapshot), ...appealItems(snapshot)] };
    uncompared.set(snapshot, known);
  }
  return known;
}

/** Every item, decided or not, with those that could change a rank first. During a run, teams are not compared again. */
export async function inboxOf(competition: CompetitionView, isRunning = false): Promise<Item[]> {
  const snapshot = await competition.snapshot();
  const { cells, items } = uncomparedItems(competition, snapshot);
  const signals = new Map(
    standingEntries(snapshot.journal).flatMap(({ decision, ...entry }) =>
      decision.kind === 'similarity' ? [[decision.signal, { ...entry, decision }] as const] : [],
    ),
  );
  const compared = isRunning
    ? (comparisons.get(competition.store)?.items ?? [])
    : await compareTeams(competition, cells);
  const similar = compared.map((item) =>
    item.state === 'info' ? item : { ...item, ...ruledBy(signals.get(item.signal) ?? null) },
  );
  return [...items, ...similar].sort(byUrgency);
}

/** Every screen shows this, so it leaves out the stakes and the comparison of teams. */
export async function countOpenItems(competition: CompetitionView): Promise<number> {
  const snapshot = await competition.snapshot();
  const { items } = unstakedItems(competition.store, snapshot);
  return [...items, ...weaknessItems(snapshot), ...appealItems(snapshot)].filter(({ state }) => state === 'open')
    .length;
}

/** As in git, the start of an id is enough if only one id starts that way. */
export function findById<Thing extends { id: string }>(
  things: readonly Thing[],
  id: string,
  noun: string,
  cure: string,
): Thing {
  const [found, another] =
    id.length < SHORTEST_ID ? [] : things.filter((thing) => thing.id.startsWith(id.toLowerCase()));
  if (found === undefined) throw new InputError(`There is no ${noun} "${id}".`, cure);
  if (another !== undefined) throw new InputError(`More than one ${noun} begins with "${id}".`, 'Give more of the id.');
  return found;
}

export async function findItems(competition: CompetitionView, ids: readonly string[]): Promise<Item[]> {
  const { items } = uncomparedItems(competition, await competition.snapshot());
  const known = new Set(items.map(({ id }) => id));
  // Most decisions need no comparison of teams.
  const inbox = ids.every((id) => known.has(id)) ? items : await inboxOf(competition);
  const cure = 'Its patch, its result or its case may have changed. List the inbox again.';
  const byId = new Map(inbox.map((item) => [item.id, item]));
  return [...new Set(ids.map((id) => byId.get(id) ?? findById(inbox, id, 'item', cure)))];
}
