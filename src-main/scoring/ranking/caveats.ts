import { compareText, groupBy, plural } from '../../lib/index.ts';
import { hasRebuttal, type Caveat, type Snapshot, type SnapshotCase } from '../../model/index.ts';
import { reviewMatters } from '../verdicts/verdicts.ts';
import { openWeaknesses } from '../verdicts/weaknesses.ts';
import { mayBeInSet, sortById, type Cell, type Scoresheet, type TeamSheet } from './scoresheet.ts';

interface PairIds {
  team: string;
  item: SnapshotCase;
  cell: Cell | null;
}

interface PairRule {
  code: Caveat['code'];
  holds: (pair: PairIds, sheet: Scoresheet) => boolean;
  /** Given a count such as "3 results". */
  message: (results: string) => string;
}

const PAIR_RULES: PairRule[] = [
  {
    code: 'unjudged',
    holds: ({ item, cell }) => cell === null && item.version !== null,
    message: (results) => `${results} still to be judged.`,
  },
  {
    code: 'organizer-fault',
    holds: ({ cell }) => cell?.verdict.outcome === 'organizer-fault',
    message: (results) => `${results} ended in an organizer fault. The next run tries again.`,
  },
  {
    code: 'cancelled',
    holds: ({ cell }) => cell?.verdict.outcome === 'cancelled',
    message: (results) => `${results} cancelled. The next run tries again.`,
  },
  {
    code: 'stale',
    holds: ({ cell }) => cell?.verdict.stale === true,
    message: (results) => `${results} judged before the case or the entry changed.`,
  },
  {
    code: 'undecided-review',
    holds: ({ cell }, { track }) =>
      cell?.verdict.patches.some((patch) => reviewMatters(track, cell.verdict, patch)) === true,
    message: (results) => `${results} with an audit finding that an organizer has yet to decide.`,
  },
  {
    code: 'awaited-tests',
    holds: ({ cell }) => cell?.verdict.patches.some(({ awaitedTests }) => awaitedTests > 0) === true,
    message: (results) => `${results} yet to face an accepted adversarial test. The next run relabels.`,
  },
  {
    code: 'private-tests-withheld',
    holds: ({ item, cell }) => cell !== null && item.privateTestsWithheld,
    message: (results) => `${results} judged without the private tests.`,
  },
];

/** A case that is void for good can change no score. A case that a fault voided comes back when the fault is mended. */
function isLive({ id, passesAsItStands }: SnapshotCase, { rulings }: Scoresheet): boolean {
  return !passesAsItStands && !rulings.voidCases.has(id);
}

/** One caveat for each kind, however many results it covers. It names the team or the case if they all share it. */
function pairCaveats(sheet: Scoresheet): Caveat[] {
  const findings = PAIR_RULES.map((rule) => ({ ...rule, found: [] as PairIds[] }));
  // In one pass, since a large competition's results do not fit the processor's cache.
  for (const { team, cells } of sheet.teams) {
    for (const [at, item] of sheet.cases.entries()) {
      if (!isLive(item, sheet)) continue;
      const pair = { team: team.id, item, cell: cells[at] ?? null };
      for (const { holds, found } of findings) if (holds(pair, sheet)) found.push(pair);
    }
  }
  return findings.flatMap(({ code, message, found }) => {
    const [first] = found;
    if (first === undefined) return [];
    return {
      code,
      message: message(plural(found.length, 'result')),
      track: sheet.track.id,
      ...(found.every(({ team }) => team === first.team) && { team: first.team }),
      ...(found.every(({ item }) => item === first.item) && { case: first.item.id }),
    };
  });
}

/** A run of some teams only, after a case's image or its set-aside tests changed, leaves the others on the old ones. */
function unequalCaveats(sheet: Scoresheet): Caveat[] {
  const unequal = sheet.cases.filter((item, at) => {
    const byRunner = new Map<string, string | null>();
    const differs = ({ cells }: TeamSheet): boolean => {
      const result = cells[at]?.result;
      const runner = result?.facts.venue?.runner;
      if (result === undefined || runner === undefined || result.stale) return false;
      if (!byRunner.has(runner)) byRunner.set(runner, result.environment);
      return byRunner.get(runner) !== result.environment;
    };
    return isLive(item, sheet) && sheet.teams.some(differs);
  });
  const [first, second] = unequal;
  if (first === undefined) return [];
  const message = `On ${plural(unequal.length, 'case')}, the image or the tests changed between teams. The next run evens that out.`;
  return [
    { code: 'unequal-conditions', message, track: sheet.track.id, ...(second === undefined && { case: first.id }) },
  ];
}

/** One caveat for each kind. Feedback and exports may show it, so it names no test. With no team, no score can change. */
function weaknessCaveats({ track, cases, teams, rulings }: Scoresheet): Caveat[] {
  if (teams.length === 0) return [];
  const open = cases.flatMap((item) => openWeaknesses(item, rulings).map((weakness) => ({ ...weakness, id: item.id })));
  return [...groupBy(open, ({ kind }) => kind)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([kind, alike]) => {
      const ids = [...new Set(alike.map(({ id }) => id))];
      return {
        code: `weakness:${kind}`,
        message: `${alike[0]?.title}: ${plural(ids.length, 'case')} that an organizer has yet to accept or mend.`,
        track: track.id,
        ...(ids.length === 1 && { case: ids[0] }),
      };
    });
}

/** Why a track's ranking is provisional; empty when it is final. */
export function caveatsOf(snapshot: Snapshot, sheet: Scoresheet): Caveat[] {
  const { track, set, rulings } = sheet;
  const tracks = new Set<string | null>(snapshot.rules.tracks.map(({ id }) => id));
  const bearsOnSheet = (item: SnapshotCase): boolean =>
    mayBeInSet(item, set) && (item.track === track.id || !tracks.has(item.track)) && isLive(item, sheet);
  const unrelated = new Set<string | undefined>(
    snapshot.cases.filter((item) => !bearsOnSheet(item)).map(({ id }) => id),
  );

  const broken = sortById(snapshot.cases.filter((item) => item.version === null && bearsOnSheet(item))).map(
    ({ id }) => ({
      code: 'broken-case' as const,
      message: `The case ${id} cannot be read. Mend it or void it.`,
      track: track.id,
      case: id,
    }),
  );
  const isOpen = hasRebuttal(track) && !rulings.closedTracks.has(track.id);
  const rebuttal = isOpen
    ? [{ code: 'rebuttal-open' as const, message: 'The rebuttal is still open.', track: track.id }]
    : [];
  const given = snapshot.caveats
    .filter((caveat) => (caveat.track ?? track.id) === track.id && !unrelated.has(caveat.case))
    .sort((a, b) => compareText(a.code, b.code) || compareText(a.message, b.message));

  return [...pairCaveats(sheet), ...unequalCaveats(sheet), ...broken, ...weaknessCaveats(sheet), ...rebuttal, ...given];
}
