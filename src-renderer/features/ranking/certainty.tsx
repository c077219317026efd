import { dot, plot, ruleY } from '@observablehq/plot';
import type { ReactNode } from 'react';
import { scoringOf } from '../../../src-main/model/browser.ts';
import type { Range } from '../../../src-main/scoring/index.ts';
import { Chart } from '../../components/ranking/chart.tsx';
import { formatScore } from '../../components/ranking/standing.tsx';
import { nameShortener } from '../../components/text/short-names.ts';
import type { TrackProps } from './api.ts';

const MOST_NAME_LETTERS = 26;

interface RangePlotProps {
  title: string;
  points: { team: string; name: string; value: number; range: Range | null }[];
  domain?: Range;
  ticks?: number;
  format: (value: number) => string;
}

function draw({ points, domain, ticks = 5, format }: RangePlotProps, width: number): Element {
  const shorten = nameShortener(
    points.map(({ name }) => name),
    MOST_NAME_LETTERS,
  );
  const names = new Map(points.map(({ team, name }) => [team, shorten(name)]));
  const ranges = points.flatMap(({ team, range }) => (range ? { team, low: range[0], high: range[1] } : []));
  return plot({
    width,
    height: points.length * 24 + 34,
    marginLeft: 20 + Math.min(width / 2, 7 * Math.max(...[...names.values()].map(({ length }) => length))),
    marginTop: 28,
    marginBottom: 6,
    style: { fontFamily: 'inherit', fontSize: '12px', color: 'var(--text-muted)' },
    // At the top, the axis is in view with the leaders however many teams follow.
    x: { axis: 'top', domain, ticks, tickFormat: format, tickSize: 0, label: null, grid: true, inset: 8 },
    y: { domain: [...names.keys()], tickFormat: (team: string) => names.get(team), tickSize: 0, label: null },
    marks: [
      ruleY(ranges, {
        y: 'team',
        x1: 'low',
        x2: 'high',
        stroke: 'var(--accent)',
        strokeOpacity: 0.3,
        strokeWidth: 8,
        strokeLinecap: 'round',
        title: ({ low, high }: (typeof ranges)[number]) => `${format(low)} to ${format(high)}`,
      }),
      dot(points, { y: 'team', x: 'value', fill: 'var(--accent)', r: 4, title: 'name' }),
    ],
  });
}

function RangePlot(props: RangePlotProps): ReactNode {
  const { title, points, format } = props;
  const words = points
    .map(({ name, value, range }) => `${name}: ${range ? range.map(format).join(' to ') : format(value)}`)
    .join('; ');
  return (
    <Chart
      title={title}
      words={words}
      height={points.length * 24 + 34}
      data={points}
      draw={(width) => draw(props, width)}
    />
  );
}

export default function Certainty({ track }: TrackProps): ReactNode {
  const scored = track.rows.flatMap((row) =>
    row.score === null || row.rank === null
      ? []
      : { ...row, score: row.score, rank: row.rank, name: row.name ?? row.team },
  );
  if (scored.length === 0)
    return <p className="card-body muted">No team has a score yet. Run the competition first.</p>;
  const isRate = scoringOf(track).score === 'rate';
  const lastRank = Math.max(track.rows.length, 2);
  return (
    <>
      <div className="certainty">
        <RangePlot
          title="Scores with 95% intervals"
          points={scored.map(({ team, name, score, interval }) => ({ team, name, value: score, range: interval }))}
          domain={isRate ? [0, 1] : undefined}
          format={(score) => formatScore(track.scoring, score)}
        />
        <RangePlot
          title="Ranks with 95% ranges"
          points={scored.map(({ team, name, rank, rank_range: range }) => ({ team, name, value: rank, range }))}
          domain={[1, lastRank]}
          ticks={Math.min(lastRank - 1, 8)}
          format={String}
        />
      </div>
      <p className="footnote">
        How far the result could move on other cases of the same kind. {isRate && 'Scores use the Wilson interval. '}
        {isRate ? 'Ranks' : 'Both'} come from a seeded bootstrap in which every team faces the same draw of cases.
      </p>
    </>
  );
}
