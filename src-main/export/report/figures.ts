import type { ReportRow, TrackReport } from '../../scoring/index.ts';
import { countsOf } from '../html/charts.ts';
import type { Markup } from '../html/markup.ts';
import { TONES } from '../html/style.ts';
import { formatScore } from '../wording.ts';
import { ACCENT, box, dot, LETTER_WIDTH, line, NAMES_WIDTH, scaleOf, shortName, svg, text, WIDTH } from './svg.ts';

const ROW_HEIGHT = 24;
const DARK_TEXT = '#14171c';

const nameOf = ({ name, team }: ReportRow): string => shortName(name ?? team);
const middleOf = (row: number): number => (row + 0.5) * ROW_HEIGHT;

function names(labels: string[]): Markup[] {
  return labels.map((label, at) => text(NAMES_WIDTH - 10, middleOf(at), label, 'end'));
}

export function scoresFigure(track: TrackReport): Markup {
  const values = track.rows.flatMap(({ score, interval }) => [score ?? 0, ...(interval ?? [])]);
  const x = scaleOf(values, NAMES_WIDTH + 10, WIDTH - 30);
  const bottom = track.rows.length * ROW_HEIGHT;
  return svg('Scores with their intervals', WIDTH, bottom + ROW_HEIGHT, [
    names(track.rows.map(nameOf)),
    ...x.ticks.map((tick) => [
      line(x.at(tick), 0, x.at(tick), bottom, tick === 0 ? 0.5 : 0.12),
      text(x.at(tick), bottom + 12, formatScore(track, tick)),
    ]),
    ...track.rows.map(({ score, interval }, at) => {
      const [low = 0, high = 0] = interval?.map(x.at) ?? [];
      return score === null
        ? []
        : [box(low, middleOf(at) - 3, high - low, 6, ACCENT, 0.35), dot(x.at(score), middleOf(at))];
    }),
  ]);
}

/** Stacked bars on one scale, above a legend. */
export function countsFigure({ rows }: TrackReport): Markup {
  const counts = rows.map(countsOf);
  const total = (some: [string, number][]): number => some.reduce((sum, [, count]) => sum + count, 0);
  const unit = (WIDTH - NAMES_WIDTH) / Math.max(1, ...counts.map(total));
  const bars = counts.flatMap((own, row) =>
    own.map(([word, count], at) => {
      const [left, width] = [NAMES_WIDTH + total(own.slice(0, at)) * unit, count * unit];
      const hasRoom = width > `${count}`.length * LETTER_WIDTH + 4;
      const label = hasRoom ? [text(left + width / 2, middleOf(row), count, 'middle', DARK_TEXT)] : [];
      return [box(left, middleOf(row) - 9, width, 18, TONES[word] ?? ACCENT), ...label];
    }),
  );
  const inLegendRow = 4;
  const tones = Object.entries(TONES).filter(([word]) => counts.some((own) => own.some(([each]) => each === word)));
  const legend = tones.map(([word, tone], at) => {
    const x = NAMES_WIDTH + ((at % inLegendRow) * (WIDTH - NAMES_WIDTH)) / inLegendRow;
    const y = middleOf(rows.length + Math.floor(at / inLegendRow)) + 6;
    return [box(x, y - 5, 10, 10, tone), text(x + 15, y, word, 'start')];
  });
  const height = (rows.length + Math.ceil(tones.length / inLegendRow)) * ROW_HEIGHT + 6;
  return svg('Labels and outcomes', WIDTH, height, [names(rows.map(nameOf)), ...bars, ...legend]);
}

export function overlapFigure({ rows }: TrackReport, overlap: number[][]): Markup {
  const most = Math.max(1, ...overlap.map((row) => Math.max(...row)));
  const side = Math.max(`${most}`.length * LETTER_WIDTH + 8, Math.min(48, (WIDTH - NAMES_WIDTH) / rows.length));
  const centreOf = (column: number): number => NAMES_WIDTH + (column + 0.5) * side;
  const cells = overlap.flatMap((counts, row) =>
    counts.map((count, column) => [
      box(NAMES_WIDTH + column * side, row * ROW_HEIGHT, side - 1, ROW_HEIGHT - 1, ACCENT, 0.05 + (0.6 * count) / most),
      text(centreOf(column), middleOf(row), count),
    ]),
  );
  return svg(
    'Cases solved by both teams',
    Math.ceil(NAMES_WIDTH + rows.length * side),
    (rows.length + 1) * ROW_HEIGHT,
    [
      names(rows.map((row, at) => `${nameOf(row)} #${at + 1}`)),
      ...cells,
      rows.map((_, column) => text(centreOf(column), middleOf(rows.length), `#${column + 1}`)),
    ],
  );
}

export interface CostPoint {
  row: ReportRow;
  cost: number;
  score: number;
}

/** The names stand in a column on the right, each with a line to its dot, so that no two overlap. */
export function costFigure(track: TrackReport, unit: string, points: CostPoint[]): Markup {
  const [left, right, top, nameHeight] = [64, WIDTH - NAMES_WIDTH - 20, 30, 16];
  const bottom = top + Math.max(240, points.length * nameHeight);
  const x = scaleOf(
    points.map(({ cost }) => cost),
    left,
    right,
  );
  const y = scaleOf(
    points.map(({ score }) => score),
    bottom,
    top,
  );
  let lastY = -Infinity;
  const marks = points
    .toSorted((a, b) => b.score - a.score)
    .map(({ row, cost, score }, at) => {
      lastY = Math.min(Math.max(y.at(score), lastY + nameHeight), bottom - (points.length - 1 - at) * nameHeight);
      const [dotX, dotY] = [x.at(cost), y.at(score)];
      return [line(dotX, dotY, right + 22, lastY, 0.3), dot(dotX, dotY), text(right + 26, lastY, nameOf(row), 'start')];
    });
  return svg('Cost against score', WIDTH, bottom + 48, [
    ...x.ticks.map((tick) => [
      line(x.at(tick), top, x.at(tick), bottom, tick === 0 ? 0.5 : 0.08),
      text(x.at(tick), bottom + 14, tick),
    ]),
    ...y.ticks.map((tick) => [
      line(left, y.at(tick), right, y.at(tick), tick === 0 ? 0.5 : 0.08),
      text(left - 10, y.at(tick), formatScore(track, tick), 'end'),
    ]),
    text(left - 10, 8, 'Score', 'end'),
    text((left + right) / 2, bottom + 36, unit),
    ...marks,
  ]);
}
