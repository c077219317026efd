import { LABELS, OUTCOMES } from '../../model/index.ts';
import type { ReportRow, TrackReport } from '../../scoring/index.ts';
import { markup, type Markup } from './markup.ts';

const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;

/** Draws each team's score and interval on one scale, with a line at zero. */
export function scoreChart(track: TrackReport): (row: ReportRow) => Markup {
  const values = track.rows.flatMap(({ score, interval }) => [score ?? 0, ...(interval ?? [])]);
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const x = (value: number): string => percent(0.03 + (0.94 * (value - low)) / (high - low));
  return ({ score, interval }) => markup`<svg class="score" aria-hidden="true">
<line class="axis" x1="3%" x2="97%" y1="10" y2="10"/><line class="zero" x1="${x(0)}" x2="${x(0)}" y1="2" y2="18"/>
${interval ? markup`<line class="interval" x1="${x(interval[0])}" x2="${x(interval[1])}" y1="10" y2="10"/>` : ''}
${score === null ? '' : markup`<circle cx="${x(score)}" cy="10" r="5"/>`}</svg>`;
}

/** Labels and outcomes, best first. `judged` is left out, since its patches are counted by label. */
export function countsOf({ labels, outcomes }: ReportRow): [word: string, count: number][] {
  const counts: [string, number][] = [
    ...LABELS.toReversed().map((label): [string, number] => [label, labels?.[label] ?? 0]),
    ...OUTCOMES.filter((outcome) => outcome !== 'judged').map((outcome): [string, number] => [
      outcome,
      outcomes[outcome],
    ]),
  ];
  return counts.filter(([, count]) => count > 0);
}

export function countsChart(row: ReportRow): Markup {
  const counts = countsOf(row);
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  const bars = counts.map(([word, count], at) => {
    const before = counts.slice(0, at).reduce((sum, [, earlier]) => sum + earlier, 0);
    return markup`<rect class="${word}" x="${percent(before / total)}" width="${percent(count / total)}" y="3" height="14" rx="3"/>`;
  });
  return markup`<svg class="counts" aria-hidden="true">${bars}</svg>`;
}
