import type { TrackReport, UsageTotals } from '../../scoring/index.ts';
import { labelTables, outcomeTable } from '../counts.ts';
import { effortTable, figuresTable, formatScore, noticesOf, standingsTable } from '../wording.ts';
import { captioned, heading, type Block } from './blocks.ts';
import { costFigure, countsFigure, scoresFigure } from './figures.ts';

export function rankingBlocks(track: TrackReport): Block[] {
  const counted = track.rows.some(({ labels }) => labels)
    ? 'Patches by label, and cases with no patch.'
    : 'Cases by outcome.';
  return [
    heading('Ranking'),
    { ...standingsTable(track), kind: 'table', caption: 'The ranking.', notices: noticesOf(track) },
    {
      kind: 'figure',
      caption: 'Scores. The bar shows how far a score could move on other cases of the same kind, with 95% confidence.',
      svg: scoresFigure(track),
    },
    heading('Outcomes and labels'),
    captioned('Cases by outcome.', outcomeTable(track)),
    ...labelTables(track).map((table) => captioned('Patches by label.', table)),
    { kind: 'figure', caption: counted, svg: countsFigure(track) },
  ];
}

const COSTS: [figure: keyof UsageTotals, title: string][] = [
  ['cost_usd', 'Cost (USD)'],
  ['tokens', 'Tokens'],
  ['agent_seconds', 'Agent time (s)'],
];

/** A figure for each kind of cost that any team has. A team whose cost was not measured is left out, not put at zero. */
export function costBlocks(track: TrackReport): Block[] {
  const figures = COSTS.flatMap(([figure, title]): Block[] => {
    const points = track.rows.flatMap((row) => {
      const [cost, { score }] = [row.usage[figure], row];
      return cost === null || score === null ? [] : { row, cost, score };
    });
    if (!points.some(({ cost }) => cost > 0)) return [];
    const lacking = track.rows.length - points.length;
    const caption = `${title} against score.${lacking > 0 ? ` Teams left out for lack of a figure: ${lacking}.` : ''}`;
    return [{ kind: 'figure', caption, svg: costFigure(track, title, points) }];
  });
  const scores = figuresTable(track, [['Score', ({ score }) => formatScore(track, score)]]);
  const effort = effortTable(track);
  return [
    heading('Cost against score'),
    captioned('Score, size of the repairs, time and model use. A dash was not measured.', {
      columns: [...scores.columns, ...effort.columns.slice(1)],
      rows: scores.rows.map((row, at) => [...row, ...(effort.rows[at]?.slice(1) ?? [])]),
    }),
    ...(figures.length > 0
      ? figures
      : ['No team has a measured cost, token count or agent time, so there is nothing to plot.']),
  ];
}
