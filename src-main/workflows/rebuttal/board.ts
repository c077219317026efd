import { testRulings, type CompetitionView } from '../../competition/index.ts';
import { compareNatural, groupBy, type Hash } from '../../lib/index.ts';
import { hasRebuttal, type CaseVersion } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import type { Store } from '../../store/index.ts';
import { flagsOfContent, flagsOfKills, flagsOfReason, flagsOfRewriting, type Flag } from './flags.ts';
import { readProposals, rebuttableCases } from './proposals/proposals.ts';
import { smallestSet } from './smallest-set.ts';
import { standingTests, type StandingTest } from './standing.ts';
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

// A test with one of these flags may kill right patches, so it is in the smallest set only once it is accepted.
const SUSPECT: readonly Flag['code'][] = ['reads-source', 'depends-on-text', 'kills-everything'];

function mayBeProposed({ status, ruling, flags }: BoardTest): boolean {
  const isSuspect = flags.some(({ code }) => SUSPECT.includes(code));
  return status === 'valid' && (ruling === null ? !isSuspect : ruling.decision.ruling === 'accept');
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
      return row === undefined || row.doubt === 'unchecked' ? null : { passed: row.passed, results: row.results };
    });
    const kills = patches.filter((_, at) => cells[at]?.passed === false).map(({ team, patch }) => ({ team, patch }));
    const flags = [
      ...(version && test.content ? flagsOfContent(store.blobs, version, test.content, test.trial) : []),
      ...flagsOfRewriting(test),
      ...(cells.length > 0 && !cells.includes(null) ? flagsOfKills(test, kills, patches.length) : []),
      ...(test.status === 'valid' || test.status === 'unchecked' ? flagsOfReason(test) : []),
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
export async function readBoard(competition: CompetitionView): Promise<Board> {
  const proposals = groupBy(await readProposals(competition), (proposal) => proposal.case);
  const [roster, snapshot] = [await competition.roster(), await competition.snapshot()];
  const survivors = await listSurvivors(competition, snapshot);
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
      const standing = standingTests(competition.store, version, proposals.get(id) ?? [], rulings.get(id) ?? new Map());
      return {
        id,
        track: tracks.get(id) ?? null,
        takesTests: version !== null,
        patches,
        tests: fillMatrix(competition.store, version, standing, patches),
      };
    }),
  };
}

export function testsOf({ cases }: Pick<Board, 'cases'>): BoardTest[] {
  return cases.flatMap(({ tests }) => tests);
}
