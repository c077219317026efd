import { dot, line, plot, text } from '@observablehq/plot';
import { clamp } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { HistoryPoint } from '../../../src-main/workflows/final/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { useSession } from '../../app/session/session.ts';
import { Loaded } from '../../components/layout/states.tsx';
import { Chart } from '../../components/ranking/chart.tsx';
import { nameShortener } from '../../components/text/short-names.ts';
import { phasesApi } from './api.ts';

const ROW_PIXELS = 24;
const LETTER_PIXELS = 7;
const SHARED_LABEL_LETTERS = 22;

const lastRankOf = (points: readonly HistoryPoint[]): number => Math.max(2, ...points.map(({ rank }) => rank));
const heightOf = (points: readonly HistoryPoint[]): number => lastRankOf(points) * ROW_PIXELS + 30;

function draw(points: readonly HistoryPoint[], width: number): Element {
  const place = { x: 'submission', y: 'rank', z: 'team' };
  const latest = Math.max(...points.map(({ submission }) => submission));
  const last = points.filter(({ submission }) => submission === latest);
  const shorten = nameShortener(
    last.map(({ team }) => team),
    SHARED_LABEL_LETTERS,
  );
  // Teams that share a rank share its label.
  const labels = [...new Set(last.map(({ rank }) => rank))].map((rank) => {
    const teams = last.flatMap((point) => (point.rank === rank ? point.team : []));
    return { rank, names: teams.join(', '), label: (teams.length > 1 ? teams.map(shorten) : teams).join(', ') };
  });
  const labelPixels = clamp(Math.max(...last.map(({ team }) => team.length)) * LETTER_PIXELS, 180, width * 0.4);
  return plot({
    width,
    height: heightOf(points),
    marginRight: labelPixels,
    marginTop: 10,
    marginBottom: 40,
    style: { fontFamily: 'inherit', fontSize: '12px', color: 'var(--text-muted)' },
    x: { type: 'point', label: 'Submission', labelAnchor: 'left', tickSize: 0, tickPadding: 10, padding: 0 },
    y: {
      domain: [lastRankOf(points), 1],
      ticks: lastRankOf(points) - 1,
      tickFormat: 'd',
      tickPadding: 10,
      label: null,
      tickSize: 0,
      grid: true,
    },
    marks: [
      line(points, { ...place, stroke: 'var(--accent)', strokeOpacity: 0.4, curve: 'bump-x' }),
      dot(
        points.filter(({ by, team }) => by === team),
        { ...place, fill: 'var(--accent)', r: 4, title: 'team' },
      ),
      text(labels, {
        y: 'rank',
        text: 'label',
        title: 'names',
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 10,
        lineWidth: labelPixels / 12 - 1,
        textOverflow: 'ellipsis',
      }),
    ],
  });
}

export default function RankHistory(): ReactNode {
  const tracks = useSession((session) => session.competition?.tracks) ?? [];
  const isRunning = useSession((session) => session.progress !== null);
  // It ranks once for each submission, which is too much to repeat with every result.
  const history = useResource(phasesApi.history, {}, { live: false, keepPrevious: true, version: isRunning });
  const chart = (id: string, points: HistoryPoint[]): ReactNode => (
    <Chart
      key={id}
      title={`${id}: rank after each submission. A dot marks the team that sent it.`}
      words={points
        .filter(({ by, team }) => by === team)
        .map(({ submission, team, rank }) => `${submission}: ${team} at ${rank}`)
        .join('; ')}
      height={heightOf(points)}
      data={points}
      draw={(width) => draw(points, width)}
    />
  );
  return (
    <Loaded resource={history}>
      {(all) =>
        all.length === 0 ? (
          <p className="muted">Run the competition to see how the public ranks move from submission to submission.</p>
        ) : (
          tracks.flatMap(({ id }) =>
            all.some(({ track }) => track === id)
              ? chart(
                  id,
                  all.filter(({ track }) => track === id),
                )
              : [],
          )
        )
      }
    </Loaded>
  );
}
