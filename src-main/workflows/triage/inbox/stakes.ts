import { scoringOf, type Decision, type Snapshot, type Track } from '../../../model/index.ts';
import {
  compareFractions,
  fractionOf,
  trackScore,
  withDecisions,
  type Cell,
  type Fraction,
  type Scoresheet,
} from '../../../scoring/index.ts';
import { sheetsOfBothSets } from './cells.ts';
import { isUndecided, type Exhibit, type FaultItem, type FindingItem, type Ruling, type Stake } from './item.ts';

type FindingRuling = Exclude<Ruling, 'accept'>;
type Range = [low: Fraction | null, high: Fraction | null];

/** One result with every open finding upheld, and with every one cleared. */
interface Extremes {
  upheld: Cell;
  cleared: Cell;
  /** The team's score could meet or pass another's. */
  contested: boolean;
}

export function findingDecision(
  { case: caseId, change, rule, occasions }: FindingItem,
  ruling: FindingRuling,
): Decision {
  return { kind: 'finding', case: caseId, change, rule, ruling, ...(occasions && { occasions }) };
}

function compare(a: Fraction | null, b: Fraction | null): number {
  return a === null || b === null ? Number(b === null) - Number(a === null) : compareFractions(a, b);
}

function ordered(a: Fraction | null, b: Fraction | null): Range {
  return compare(a, b) <= 0 ? [a, b] : [b, a];
}

/** What a case that has yet to be judged may earn. */
function possiblePoints(track: Track): Range {
  const { caseResult, patchesPerCase } = scoringOf(track);
  if (caseResult === 'pass-or-fail') return [fractionOf(0), fractionOf(1)];
  const patches = track.aggregate === 'sum' ? patchesPerCase : 1;
  const points = [0, ...Object.values(track.points)];
  return [fractionOf(Math.min(...points) * patches), fractionOf(Math.max(...points) * patches)];
}

function extremesOnSheet({ track, teams }: Scoresheet, cleared: Scoresheet | undefined): Extremes[] {
  const rows = teams.map(({ cells }, row) => {
    const pairs = cells.flatMap((upheld, at) =>
      upheld ? { upheld, cleared: cleared?.teams[row]?.cells[at] ?? upheld } : [],
    );
    const points = pairs.map(({ upheld, cleared }) =>
      upheld.verdict.outcome === 'organizer-fault' ? possiblePoints(track) : ordered(upheld.points, cleared.points),
    );
    const score = (end: 0 | 1): Fraction | null =>
      trackScore(
        track,
        points.flatMap((range) => range[end] ?? []),
      );
    const [low, high] = ordered(score(0), score(1));
    return { pairs, low, high };
  });
  return rows.flatMap((row) => {
    const contested = rows.some(
      (other) => other !== row && compare(row.low, other.high) <= 0 && compare(other.low, row.high) <= 0,
    );
    return row.pairs.map((pair) => ({ ...pair, contested }));
  });
}

function stakeOf({ patch }: Exhibit, { upheld, cleared, contested }: Extremes): Stake {
  const fate = ({ verdict }: Cell): unknown => patch && (verdict.patches[patch.index]?.label ?? verdict.outcome);
  const moves = patch === null || (compare(upheld.points, cleared.points) !== 0 && fate(upheld) !== fate(cleared));
  return !moves ? 'none' : contested ? 'rank' : 'score';
}

/**
 * Scores twice: with all open findings upheld, and with all cleared. This also catches findings that move a rank only
 * together. The stakes are a cautious estimate, and only a decision's preview is exact.
 */
export function withStakes<Staked extends FindingItem | FaultItem>(
  snapshot: Snapshot,
  items: readonly Staked[],
): Staked[] {
  if (!items.some(isUndecided)) return [...items];
  const sheetsIfAll = (ruling: FindingRuling): Scoresheet[] => {
    const decisions = items.flatMap((item) =>
      item.kind === 'finding' && isUndecided(item) ? findingDecision(item, ruling) : [],
    );
    return sheetsOfBothSets(withDecisions(snapshot, decisions));
  };
  const cleared = sheetsIfAll('clear');
  const extremes = sheetsIfAll('uphold').flatMap((sheet, at) => extremesOnSheet(sheet, cleared[at]));
  const byAttempt = new Map(extremes.map((each) => [each.upheld.result.id, each]));
  return items.map((item) => {
    const stakes = item.exhibits.flatMap((exhibit) => {
      const found = byAttempt.get(exhibit.attempt);
      return found && isUndecided(item) ? stakeOf(exhibit, found) : [];
    });
    return { ...item, stake: stakes.includes('rank') ? 'rank' : stakes.includes('score') ? 'score' : 'none' };
  });
}
