import { sumBy } from 'es-toolkit';
import { History } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { StaleTally } from '../../../src-main/competition/index.ts';
import { isMostlyFaults, scoringOf } from '../../../src-main/model/browser.ts';
import type { RankingRow, TrackRanking } from '../../../src-main/scoring/index.ts';
import { href, type Params } from '../../app/navigation/router.ts';
import { describeTimeLeft } from '../../app/session/progress-text.ts';
import { useSession } from '../../app/session/session.ts';
import { Card, ProgressBar } from '../../components/layout/page.tsx';
import { formatScore, StandingBadges, statusCounts } from '../../components/ranking/standing.tsx';
import { Badge, STATUS_BADGES, type BadgeStyle, type Status } from '../../components/text/badge.tsx';
import { formatCount, plural } from '../../components/text/format.ts';
import { Name } from '../../components/text/name.tsx';

const MOST_TEAMS_SHOWN = 15;

const PARTS: Record<Status | 'stale', BadgeStyle> = {
  ...STATUS_BADGES,
  stale: { tone: 'neutral', icon: History, word: 'Out of date' },
};
type Parts = Map<keyof typeof PARTS, number>;

/** A ranking's row still counts verdicts that are out of date. A bar shows them apart. */
function partsOf(row: RankingRow, stale: readonly StaleTally[]): Parts {
  const own = stale.find(({ team }) => team === row.team);
  const outdated: Partial<Record<Status, number>> = own?.statuses ?? {};
  const parts: Parts = new Map();
  for (const [status, count] of statusCounts(row)) parts.set(status, count - (outdated[status] ?? 0));
  return parts.set('stale', own?.results ?? 0);
}

function OutcomeBar({ team, parts, scope }: { team: string; parts: Parts; scope: Params }): ReactNode {
  return (
    <div className="outcome-bar">
      {[...parts].map(([status, count]) => {
        const { tone, icon: Icon, word } = PARTS[status];
        const label = `${team}: ${count} ${word.toLowerCase()}`;
        return (
          count > 0 && (
            <a
              key={status}
              href={href('results', { ...scope, team, status })}
              data-tone={tone}
              data-status={status}
              style={{ flexGrow: count }}
              title={label}
              aria-label={label}
            >
              <Icon />
              {count}
            </a>
          )
        );
      })}
    </div>
  );
}

/** The run estimates its whole; a track gets the share of that which its remaining results make up. */
function useTimeLeft(track: string): string | null {
  return useSession(({ progress }) => {
    const own = progress?.tracks.find(({ id }) => id === track);
    if (!progress || !own || own.done === own.total) return null;
    const share = (own.total - own.done) / (progress.total - progress.done);
    return describeTimeLeft(progress.secondsLeft === null ? null : progress.secondsLeft * share);
  });
}

interface TrackCardProps {
  track: TrackRanking;
  set: string | undefined;
  /** The results that are judged and up to date. */
  done: number;
  stale: StaleTally[];
}

export function TrackCard({ track, set, done, stale }: TrackCardProps): ReactNode {
  const timeLeft = useTimeLeft(track.id);
  const scope = { view: 'list', track: track.id, set };
  const total = track.cases * track.rows.length;
  const ranking = href('ranking', { track: track.id });
  const bars = track.rows.map((row) => ({ row, parts: partsOf(row, stale) }));
  const legend = [...(bars[0]?.parts.keys() ?? [])].filter((status) => bars.some(({ parts }) => parts.get(status)));
  const outdated = sumBy(stale, ({ results }) => results);
  return (
    <Card title={track.name ?? track.id} detail={scoringOf(track).title} actions={<StandingBadges track={track} />}>
      {total === 0 ? (
        <p className="muted">
          {track.cases === 0 ? 'No case names this track yet.' : 'No team has entered this track yet.'}
        </p>
      ) : isMostlyFaults(track) ? (
        <p>
          Too few of its cases could be judged here for the scores to mean much.{' '}
          <a href={href('results', { ...scope, status: 'organizer-fault' })}>See what is missing</a>, or{' '}
          <a href={ranking}>look at the ranking anyway</a>.
        </p>
      ) : (
        <>
          <div className="track-progress">
            <div className="row">
              <a className="quiet-link figure" href={href('results', { track: track.id, set })}>
                <strong>{formatCount(done)}</strong> of {formatCount(total)} judged
              </a>
              <span className="spacer" />
              <span className="muted">{timeLeft}</span>
            </div>
            <ProgressBar label={`Judged in ${track.id}`} done={done} total={total} />
          </div>
          <div className="outcome-chart">
            {bars.slice(0, MOST_TEAMS_SHOWN).map(({ row, parts }) => (
              <Fragment key={row.team}>
                <a className="quiet-link truncate" href={href('results', { ...scope, team: row.team })}>
                  <Name>{row.name ?? row.team}</Name>
                </a>
                <OutcomeBar team={row.team} parts={parts} scope={scope} />
                <a className="quiet-link" data-align="right" href={ranking}>
                  {formatScore(track.scoring, row.score)}
                </a>
              </Fragment>
            ))}
          </div>
          {track.rows.length > MOST_TEAMS_SHOWN && <a href={ranking}>All {track.rows.length} teams</a>}
          <div className="row wrap outcome-legend">
            {legend.map((status) => (
              <a key={status} href={href('results', { ...scope, status })}>
                <Badge {...PARTS[status]}>{PARTS[status].word}</Badge>
              </a>
            ))}
          </div>
          {outdated > 0 && (
            <p className="muted">The scores keep {plural(outdated, 'out-of-date verdict')} until the next run.</p>
          )}
        </>
      )}
    </Card>
  );
}
