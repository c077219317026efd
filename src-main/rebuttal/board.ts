import type { Court } from '../court/court.ts';
import type { Hash } from '../model/hash.ts';
import { compareNatural } from '../model/order.ts';
import type { CaseVersion } from '../model/roster.ts';
import { groupBy } from '../scoring/group.ts';
import { standingRulings } from '../scoring/rulings.ts';
import type { Store } from '../store/store.ts';
import { flagsOfContent, flagsOfKills, type Flag } from './flags.ts';
import { hasRebuttal, readProposals, rebuttableCases } from './proposals.ts';
import { smallestSet } from './smallest-set.ts';
import { standingTests, testRulings, type StandingTest } from './standing.ts';
import { listSurvivors, type Survivor } from './survivors.ts';

export interface BoardTest extends StandingTest {
  /** One for each of the case's patches; null has not been run. `results` is the blob of a `TestResult[]`. */
  cells: ({ passed: boolean; results: Hash } | null)[];
  kills: { team: string; patch: string }[];
  flags: Flag[];
  inSmallestSet: boolean;
}

/** A case's kill matrix. */
export interface BoardCase {
  id: string;
  /** Null for a case that the competition does not have. */
  track: string | null;
  /** Otherwise all that is proposed for it is malformed. */
  takesTests: boolean;
  patches: Survivor[];
  tests: BoardTest[];
}

export interface Board {
  /** Those that have a rebuttal. `closedBy` is the journal entry that closed it. */
  tracks: { id: string; closedBy: string | null }[];
  cases: BoardCase[];
}

function mayBeProposed({ status, ruling, flags }: BoardTest): boolean {
  const judgesText = flags.some(({ code }) => code === 'reads-source' || code === 'depends-on-text');
  return status === 'valid' && (ruling === null ? !judgesText : ruling.decision.ruling === 'accept');
}

function fillMatrix(
  store: Store,
  version: CaseVersion | null,
  standing: readonly StandingTest[],
  patches: readonly Survivor[],
): BoardTest[] {
  const rows = new Map(
    (version === null ? [] : store.adversarial.official(version.hash)).map((row) => [row.test + row.buildKey, row]),
  );
  const tests = standing.map((test): BoardTest => {
    const cells = patches.map(({ buildKey }) => {
      const row = test.status === 'valid' ? rows.get(test.subject + buildKey) : undefined;
      return row === undefined ? null : { passed: row.passed, results: row.results };
    });
    const kills = patches.filter((_, at) => cells[at]?.passed === false).map(({ team, patch }) => ({ team, patch }));
    const flags = [
      ...(version && test.content ? flagsOfContent(store.blobs, version, test.content, test.trial) : []),
      ...(cells.length > 0 && !cells.includes(null) ? flagsOfKills(test, kills, patches.length) : []),
    ];
    return { ...test, cells, kills, flags, inSmallestSet: false };
  });
  const acceptedFirst = tests
    .filter(mayBeProposed)
    .sort((a, b) => Number(a.ruling === null) - Number(b.ruling === null));
  const smallest = new Set(
    smallestSet(acceptedFirst, ({ cells }) => cells.flatMap((cell, at) => (cell?.passed === false ? at : []))),
  );
  return tests.map((test) => ({ ...test, inSmallestSet: smallest.has(test) }));
}

/** All that is known about the rebuttal. It runs nothing. */
export async function readBoard(court: Court): Promise<Board> {
  const proposals = groupBy(await readProposals(court), (proposal) => proposal.case);
  const [roster, snapshot] = [await court.roster(), await court.snapshot()];
  const survivors = await listSurvivors(court, snapshot);
  const rulings = testRulings(snapshot.journal);
  const { closedTracks } = standingRulings(snapshot);
  const versions = new Map(rebuttableCases(roster).map(({ version }) => [version.id, version]));
  const tracks = new Map(snapshot.cases.map(({ id, track }) => [id, track]));
  const ids = new Set([...versions.keys(), ...proposals.keys(), ...rulings.keys()]);
  return {
    tracks: roster.rules.tracks
      .filter(hasRebuttal)
      .map(({ id }) => ({ id, closedBy: closedTracks.get(id)?.id ?? null })),
    cases: [...ids].sort(compareNatural).map((id) => {
      const version = versions.get(id) ?? null;
      const patches = (version && survivors.get(id)) ?? [];
      const standing = standingTests(court.store, version, proposals.get(id) ?? [], rulings.get(id) ?? new Map());
      return {
        id,
        track: tracks.get(id) ?? null,
        takesTests: version !== null,
        patches,
        tests: fillMatrix(court.store, version, standing, patches),
      };
    }),
  };
}

export function testsOf({ cases }: Pick<Board, 'cases'>): BoardTest[] {
  return cases.flatMap(({ tests }) => tests);
}
