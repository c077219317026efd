import { Hammer, LoaderCircle, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FailureGroup } from '../../../../src-main/workflows/triage/index.ts';
import { useResource } from '../../../app/api/resource.ts';
import { setParams, useParams } from '../../../app/navigation/router.ts';
import { FilterBar } from '../../../components/controls/filter-bar.tsx';
import { Panes } from '../../../components/layout/panes.tsx';
import { Empty, Loaded } from '../../../components/layout/states.tsx';
import { Table, type Column } from '../../../components/tables/table.tsx';
import { Badge } from '../../../components/text/badge.tsx';
import { formatCount, plural } from '../../../components/text/format.ts';
import { PlainText } from '../../../viewers/plain-text.tsx';
import { TrackChoice } from '../filters.tsx';
import { api } from '../store.ts';
import { GroupDetail, Likeness } from './group-detail.tsx';

const POLL_MS = 300;

function countOf({ builds }: FailureGroup, key: 'team' | 'case'): string {
  return formatCount(new Set(builds.map((build) => build[key])).size);
}

const COLUMNS: Column<FailureGroup>[] = [
  {
    title: 'First error',
    cell: ({ error, casesOfEveryTeam }) => (
      <span className="row" title={error}>
        {casesOfEveryTeam.length > 0 && (
          <Badge tone="fault" icon={Users}>
            Every team
          </Badge>
        )}
        <code className="truncate">
          <PlainText text={error} />
        </code>
      </span>
    ),
  },
  { title: 'Against the unpatched build', width: 230, cell: ({ builds }) => <Likeness builds={builds} /> },
  { title: 'Builds', width: 64, align: 'right', cell: ({ builds }) => formatCount(builds.length) },
  { title: 'Teams', width: 64, align: 'right', cell: (group) => countOf(group, 'team') },
  { title: 'Cases', width: 64, align: 'right', cell: (group) => countOf(group, 'case') },
];

function holds({ error, builds }: FailureGroup, text: string): boolean {
  const has = (words: string): boolean => words.toLowerCase().includes(text.toLowerCase());
  return has(error) || builds.some((build) => has(build.team) || has(build.case));
}

export function Failures(): ReactNode {
  const { track, text = '', group: chosen } = useParams();
  const failures = useResource(
    api.failures,
    { query: { track } },
    { pollMs: (data) => (data?.unread ? POLL_MS : false) },
  );
  const { groups: all = [], unread = 0 } = failures.data ?? {};
  const groups = all.filter((each) => holds(each, text));
  const group = groups.find(({ id }) => id === chosen) ?? groups[0];
  return (
    <>
      <FilterBar
        noun="group"
        text={text}
        onText={(typed) => setParams({ text: typed })}
        shown={groups.length}
        total={all.length}
        onClear={() => setParams({ text: null })}
      >
        <TrackChoice />
        {unread > 0 && <Badge icon={LoaderCircle}>{plural(unread, 'log')} still to read</Badge>}
      </FilterBar>
      <Loaded resource={failures} label="Reading the logs…">
        {() =>
          group === undefined ? (
            <Empty icon={Hammer} title={all.length > 0 ? 'No group matches' : 'No build has failed'}>
              Failed builds are grouped here by their first error, across teams and cases.
            </Empty>
          ) : (
            <Panes id="failures" orientation="vertical" sizes={[42, 58]}>
              <Table
                label="Groups of failed builds"
                columns={COLUMNS}
                rows={groups}
                rowKey={({ id }) => id}
                selected={group.id}
                onSelect={({ id }) => setParams({ group: id })}
              />
              <GroupDetail key={group.id} group={group} isWhole={unread === 0} />
            </Panes>
          )
        }
      </Loaded>
    </>
  );
}
