export { compareFractions, fractionOf, fractionToNumber, type Fraction } from './fraction.ts';
export {
  compareRankings,
  withDecisions,
  type Move,
  type Preview,
  type ResultMove,
  type Standing,
  type TrackPreview,
} from './preview.ts';
export { editionOf } from './ranking/editions.ts';
export { placeTeams, type TieRound } from './ranking/places.ts';
export { trackScore } from './ranking/points.ts';
export { rankSnapshot } from './ranking/rank.ts';
export type { Ranking, RankingRow, Tie, TieStep, TrackRanking, UsageTotals } from './ranking/ranking.ts';
export {
  cellOf,
  chosenSet,
  mayBeInSet,
  scoreCells,
  scoresheets,
  sortById,
  type Cell,
  type Scoresheet,
} from './ranking/scoresheet.ts';
export { categoryBreakdowns, type Breakdown } from './report/breakdowns.ts';
export { effectsOn, findingsByRule, withoutAudit, withoutRebuttal, type Effect } from './report/effects.ts';
export { headToHead, type HeadToHead } from './report/head-to-head.ts';
export { reportSnapshot, type Report, type ReportRow, type TrackReport } from './report/report.ts';
export { resultJson, type ResultJson } from './report/results-json.ts';
export { failuresOf, overlapOf, solversOf, type CaseSolvers } from './report/solvers.ts';
export { tieRounds } from './report/tie-rounds.ts';
export type { Range } from './report/uncertainty.ts';
export { findingVerdict } from './verdicts/audit-verdict.ts';
export { withChangedVerdicts } from './verdicts/changed-verdicts.ts';
export { patchProgress } from './verdicts/patch-progress.ts';
export { rejudgedResult } from './verdicts/rejudged-result.ts';
export { standingRulings } from './verdicts/rulings.ts';
export { hasPassedPrivate, judgeSnapshot, reviewMatters, verdictJudge } from './verdicts/verdicts.ts';
export { openWeaknesses } from './verdicts/weaknesses.ts';
