import { sortBy } from 'es-toolkit';
import { FlaskConical, LayoutDashboard, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type routes from '../../../src-main/api/routes/overview.ts';
import { isMostlyFaults } from '../../../src-main/model/browser.ts';
import type { Caveat } from '../../../src-main/model/index.ts';
import { client } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { href } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { RunButton } from '../../app/session/run-button.tsx';
import { Card, Page } from '../../components/layout/page.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { CaveatList } from '../../components/ranking/caveat-list.tsx';
import { Checking } from '../../components/text/checking.tsx';
import { plural } from '../../components/text/format.ts';
import { Activities } from './activities.tsx';
import { TrackCard } from './track-card.tsx';
import './overview.css';

const api = client<typeof routes>('overview');
const MOST_NEEDS_SHOWN = 12;
const MANY_CASES = 100;
const MANY_TEAMS = 10;

function FirstStep({ hasCases }: { hasCases: boolean }): ReactNode {
  const link = (screen: string, title: string): ReactNode => (
    <a className="button" data-variant="primary" href={href(screen)}>
      {title}
    </a>
  );
  return hasCases ? (
    <Empty icon={Users} title="No team has entered" action={link('entries', 'Add an entry')}>
      Drop a team's folder or zip on the Entries screen, or put it in entries/.
    </Empty>
  ) : (
    <Empty icon={FlaskConical} title="There are no cases yet" action={link('new-case', 'Add a case')}>
      A case is a broken program with its tests. Add one here, or <a href={href('import')}>import a benchmark</a>.
    </Empty>
  );
}

function Needs({ needs, set }: { needs: Caveat[]; set: string | undefined }): ReactNode {
  return (
    <Card
      title="Needs you"
      detail={needs.length > MOST_NEEDS_SHOWN && `the first ${MOST_NEEDS_SHOWN} of ${needs.length}`}
      flush
    >
      {needs.length === 0 ? (
        <p className="card-body muted">Nothing is waiting for you.</p>
      ) : (
        <CaveatList caveats={needs.slice(0, MOST_NEEDS_SHOWN)} set={set} showTracks />
      )}
    </Card>
  );
}

function Overview(): ReactNode {
  const summary = useResource(api.summary, {});
  const { data } = summary;
  return (
    <Page
      title="Overview"
      detail={
        data && (
          <>
            <span>
              <a className="quiet-link" href={href('cases')}>
                {plural(data.cases, 'case')}
              </a>{' '}
              ·{' '}
              <a className="quiet-link" href={href('entries')}>
                {plural(data.teams, 'team')}
              </a>
              {data.hasHiddenSet && ` · showing the ${data.ranking.set} set`}
            </span>
            <Checking when={data.checking} />
          </>
        )
      }
      actions={<RunButton />}
      document
    >
      <Loaded resource={summary}>
        {({ ranking, judged, stale, cases, teams, needs: caveats, hasHiddenSet }) => {
          // A rebuttal is open from the start, and needs nobody until there is something to rebut.
          const needs = caveats.filter(({ code }) => (cases > 0 && teams > 0) || !code.startsWith('rebuttal'));
          const set = hasHiddenSet ? ranking.set : undefined;
          // The tracks of a large competition fill the window, and would hide what needs the organizer.
          const isLarge = teams > 0 && (cases >= MANY_CASES || teams >= MANY_TEAMS);
          return (
            <>
              {isLarge && <Needs needs={needs} set={set} />}
              {cases === 0 || teams === 0 ? (
                <FirstStep hasCases={cases > 0} />
              ) : (
                <div className="columns tracks" data-large={cases >= MANY_CASES}>
                  {sortBy(ranking.tracks, [(track) => Number(isMostlyFaults(track))]).map((track) => (
                    <TrackCard
                      key={track.id}
                      track={track}
                      set={set}
                      done={judged[track.id] ?? 0}
                      stale={stale.filter((each) => each.track === track.id)}
                    />
                  ))}
                </div>
              )}
              {!isLarge && <Needs needs={needs} set={set} />}
              <Activities />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

export default {
  id: 'overview',
  title: 'Overview',
  icon: LayoutDashboard,
  component: Overview,
  sidebar: { group: 'Judge', order: 10, key: 'o' },
} satisfies Screen;
