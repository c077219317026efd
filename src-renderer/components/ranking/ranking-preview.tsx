import { ArrowDown, ArrowRight, ArrowUp, BadgeCheck, Clock, Equal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Move, Preview, ResultMove, Standing, TrackPreview } from '../../../src-main/scoring/index.ts';
import { Notice } from '../layout/states.tsx';
import { PlainTable } from '../tables/plain-table.tsx';
import { StatusBadge, type Status } from '../text/badge.tsx';
import { formatCount, formatPoints, MISSING, plural } from '../text/format.ts';
import { formatScore } from './standing.tsx';
import './ranking-preview.css';

const MOST_RESULTS_SHOWN = 50;

/** One value where nothing moves, else the old and the new. */
function Shift<Value>({
  move: { before, after },
  show,
}: {
  move: Move<Value>;
  show: (value: Value) => ReactNode;
}): ReactNode {
  const side = (value: Value | null): ReactNode => (value === null ? MISSING : show(value));
  if (before === after) return <span className="shift figure">{side(after)}</span>;
  return (
    <span className="shift figure">
      <span className="muted">{side(before)}</span>
      <ArrowRight role="img" aria-hidden={false} aria-label="becomes" />
      <strong>{side(after)}</strong>
    </span>
  );
}

function figureOf({ before, after }: Move<Standing>, figure: 'rank' | 'score'): Move<number> {
  return { before: before?.[figure] ?? null, after: after?.[figure] ?? null };
}

function RankShift({ move }: { move: Move<number> }): ReactNode {
  const gained = move.before === null || move.after === null ? 0 : move.before - move.after;
  return (
    <span className="shift">
      <Shift move={move} show={formatCount} />
      {gained > 0 && <ArrowUp className="toned" data-tone="good" />}
      {gained < 0 && <ArrowDown className="toned" data-tone="bad" />}
    </span>
  );
}

function TeamMoves({ track }: { track: TrackPreview }): ReactNode {
  return (
    <PlainTable
      label={`Ranks that move on ${track.id}`}
      rows={track.teams}
      rowKey={({ team }) => team}
      columns={[
        { title: `Track ${track.id}`, cell: ({ team, name }) => name ?? team },
        { title: 'Rank', width: 150, cell: (row) => <RankShift move={figureOf(row, 'rank')} /> },
        {
          title: 'Score',
          width: 190,
          cell: (row) => <Shift move={figureOf(row, 'score')} show={(score) => formatScore(track.scoring, score)} />,
        },
      ]}
    />
  );
}

function VerdictShift({ result: { outcome, labels } }: { result: ResultMove }): ReactNode {
  const badge = (status: Status): ReactNode => <StatusBadge status={status} />;
  if (labels.length === 0 || outcome.before !== outcome.after) return <Shift move={outcome} show={badge} />;
  return labels.map((label) => (
    <div key={label.patch} className="row">
      <Shift move={label} show={badge} />
      <code className="muted truncate">{label.patch}</code>
    </div>
  ));
}

function ResultMoves({ results }: { results: ResultMove[] }): ReactNode {
  return (
    <>
      <PlainTable
        label="Results that change"
        rows={results.slice(0, MOST_RESULTS_SHOWN)}
        rowKey={(result) => JSON.stringify([result.track, result.team, result.case])}
        columns={[
          { title: 'Team', cell: ({ team, name }) => name ?? team },
          { title: 'Case', cell: (result) => result.case },
          { title: 'Verdict', cell: (result) => <VerdictShift result={result} /> },
          { title: 'Points', width: 110, cell: ({ points }) => <Shift move={points} show={formatPoints} /> },
        ]}
      />
      {results.length > MOST_RESULTS_SHOWN && (
        <p className="muted">And {plural(results.length - MOST_RESULTS_SHOWN, 'more result')}.</p>
      )}
    </>
  );
}

function Finality({ preview: { provisional, tracks } }: { preview: Preview }): ReactNode {
  const flipped = tracks.filter((track) => track.provisional.before === !track.provisional.after);
  const subjects =
    provisional.before === provisional.after
      ? flipped.map((track) => ({ name: `The ranking of ${track.id}`, final: !track.provisional.after }))
      : [{ name: 'The ranking', final: !provisional.after }];
  return subjects.map(({ name, final }) => (
    <Notice key={name} tone={final ? 'good' : 'warn'} icon={final ? BadgeCheck : Clock}>
      {name} becomes {final ? 'final' : 'provisional'}.
    </Notice>
  ));
}

/** What a change would move. It shows teams as the preview names them, so a blinded preview stays blind. */
export function RankingPreview({
  preview,
  label = 'Effect on the ranking',
}: {
  preview: Preview;
  label?: string;
}): ReactNode {
  return (
    <section className="ranking-preview stack" aria-label={label}>
      <Finality preview={preview} />
      {!preview.changed && <Notice icon={Equal}>No rank, score or label of the {preview.set} set changes.</Notice>}
      {preview.tracks.map((track) => track.teams.length > 0 && <TeamMoves key={track.id} track={track} />)}
      {preview.results.length > 0 && <ResultMoves results={preview.results} />}
      {preview.otherSet && (
        <>
          <h3>On the {preview.otherSet.set} set</h3>
          <RankingPreview preview={preview.otherSet} label={`Effect on the ${preview.otherSet.set} set`} />
        </>
      )}
    </section>
  );
}
