import { describeEvidence, scoringOf, summarizeEvidence } from '../../../src-main/model/browser.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import { Segmented } from '../../components/controls/fields.tsx';
import { Card } from '../../components/layout/page.tsx';
import { Empty, Loading } from '../../components/layout/states.tsx';
import { CaveatList } from '../../components/ranking/caveat-list.tsx';
import { StandingBadges } from '../../components/ranking/standing.tsx';
import { plural } from '../../components/text/format.ts';
import type { TrackProps } from './api.ts';
import { Breakdowns, Effort } from './figures.tsx';
import { HeadToHead } from './head-to-head.tsx';
import { Standings } from './standings.tsx';
import { SubTracks } from './sub-tracks.tsx';
import { TieDialog } from './tie-dialog.tsx';
import { Trophy } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';

// The chart library is a third of the page's code, and only this needs it.
const Certainty = lazy(() => import('./certainty.tsx'));

const VIEWS = [
  { value: 'certainty', label: 'How sure', View: Certainty },
  { value: 'effort', label: 'Time and cost', View: Effort },
  { value: 'breakdowns', label: 'Breakdowns', View: Breakdowns },
  { value: 'duel', label: 'Head to head', View: HeadToHead },
] as const;

export function TrackPage({ track, tracks, set }: TrackProps & { tracks: TrackProps['track'][] }): ReactNode {
  const { view } = useParams();
  const { value, View } = VIEWS.find((each) => each.value === view) ?? VIEWS[0];
  const leftOut = [
    ...track.void_cases.map((item) => ({
      code: 'void-case' as const,
      case: item.case,
      message: `${item.case} is void. ${item.message}`,
    })),
    ...track.disqualified.map(({ team, reason }) => ({
      code: 'disqualified-entry' as const,
      team,
      message: `${team} is disqualified: ${reason}`,
    })),
  ];
  const evidence = summarizeEvidence(track.evidence ?? []);
  const unreferenced = (track.evidence ?? [])
    .filter(({ lacks }) => lacks.includes('reference'))
    .map((item) => ({
      code: 'unreferenced-case' as const,
      case: item.case,
      message: `${item.case}: ${describeEvidence(item)}`,
    }));
  return (
    <div className="scroll">
      <div className="page-document">
        {track.rows.length === 0 ? (
          <Empty icon={Trophy} title="Nobody is ranked on this track">
            <a href={href('entries')}>Add an entry</a> for it, then run the competition.
          </Empty>
        ) : (
          <Card
            title={scoringOf(track).title}
            detail={plural(track.cases, 'case')}
            actions={<StandingBadges track={track} />}
            flush
          >
            <Standings track={track} set={set} />
            <TieDialog track={track} set={set} />
          </Card>
        )}
        {track.group !== undefined && (
          <SubTracks group={track.group} tracks={tracks.filter(({ group }) => group === track.group)} set={set} />
        )}
        {track.changes.length > 0 && (
          <Card title="What changed since the freeze">
            {track.changes.map((change) => (
              <p key={change}>{change}</p>
            ))}
          </Card>
        )}
        {track.provisional && (
          <Card title="Why it is provisional" flush>
            <CaveatList caveats={track.caveats} set={set} />
          </Card>
        )}
        {track.rows.length > 0 && (
          <Card
            title="A closer look"
            actions={
              <Segmented
                label="A closer look"
                options={VIEWS}
                value={value}
                onChange={(chosen) => setParams({ view: chosen })}
              />
            }
            flush
          >
            <Suspense fallback={<Loading />}>
              <View track={track} set={set} />
            </Suspense>
          </Card>
        )}
        {evidence !== null && (
          <Card title="Cases with no reference" detail={evidence} flush>
            <CaveatList caveats={unreferenced} />
          </Card>
        )}
        {leftOut.length > 0 && (
          <Card title="Left out" flush>
            <CaveatList caveats={leftOut} />
          </Card>
        )}
      </div>
    </div>
  );
}
