import { uniqBy } from 'es-toolkit/array';
import { CircleSlash, RotateCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { FailureGroup, GroupedBuild } from '../../../../src-main/workflows/triage/index.ts';
import { perform } from '../../../app/api/action.ts';
import { href } from '../../../app/navigation/router.ts';
import { Button } from '../../../components/controls/button.tsx';
import { Notice } from '../../../components/layout/states.tsx';
import { Table, type Column } from '../../../components/tables/table.tsx';
import { Badge } from '../../../components/text/badge.tsx';
import { formatCount, plural } from '../../../components/text/format.ts';
import { Name } from '../../../components/text/name.tsx';
import { PlainText } from '../../../viewers/plain-text.tsx';
import { ActDialog } from '../../triage/actions/act-dialogs.tsx';
import { confirmRerun } from '../rerun.ts';
import { keyOf } from '../store.ts';

const LIKENESSES = [
  { likeness: 'same', tone: 'neutral', word: 'Still there', title: 'The unpatched source fails with this error too.' },
  { likeness: 'different', tone: 'warn', word: 'New', title: 'The unpatched source does not stop at this error.' },
  { likeness: 'unclear', tone: 'neutral', word: 'Unclear', title: 'The logs do not show whether the error is new.' },
] as const;

const MOST_NAMED = 5;

export function Likeness({ builds }: { builds: GroupedBuild[] }): ReactNode {
  return (
    <span className="result-status">
      {LIKENESSES.map(({ likeness, word, ...badge }) => {
        const count = builds.filter((build) => build.likeness === likeness).length;
        return (
          count > 0 && (
            <Badge key={likeness} {...badge}>
              {count < builds.length ? `${word}: ${formatCount(count)}` : word}
            </Badge>
          )
        );
      })}
    </span>
  );
}

const COLUMNS: Column<GroupedBuild>[] = [
  {
    title: 'Case',
    width: '4fr',
    cell: (build) => (
      <a href={href('run', { team: build.team, case: build.case })}>
        <Name>{build.case}</Name>
      </a>
    ),
  },
  { title: 'Team', width: '3fr', cell: ({ team }) => <Name>{team}</Name> },
  { title: 'Patch', cell: ({ patch }) => <span className="muted">{patch}</span> },
  { title: 'Against the unpatched build', width: 230, cell: (build) => <Likeness builds={[build]} /> },
];

/** Until the group `isWhole`, more builds may join it, so nothing can be done to it yet. */
export function GroupDetail({ group, isWhole }: { group: FailureGroup; isWhole: boolean }): ReactNode {
  const { error, builds, casesOfEveryTeam: shared } = group;
  // The dialog keeps the cases that it opened with, though the group may change behind it.
  const [toVoid, setToVoid] = useState<string[] | null>(null);
  const pairs = uniqBy(builds, keyOf).map((build) => ({ team: build.team, case: build.case }));
  const others = shared.length > MOST_NAMED ? ` and ${formatCount(shared.length - MOST_NAMED)} more` : '';
  return (
    <>
      <div className="row failure-head">
        <code className="spacer">
          <PlainText text={error.slice(0, 400)} />
        </code>
        <Button icon={RotateCw} disabled={!isWhole} onClick={() => perform(() => confirmRerun(pairs))}>
          Rerun {plural(pairs.length, 'result')}…
        </Button>
        {shared.length > 0 && (
          <Button icon={CircleSlash} disabled={!isWhole} onClick={() => setToVoid(shared)}>
            Void {plural(shared.length, 'case')}…
          </Button>
        )}
      </div>
      {shared.length > 0 && (
        <Notice tone="fault">
          Every patch that was built on {shared.slice(0, MOST_NAMED).join(', ')}
          {others} fails with this error. The case or the machine may be at fault, or the repair may just be hard.
        </Notice>
      )}
      <Table
        label="Builds of the group"
        primary={false}
        columns={COLUMNS}
        rows={builds}
        rowKey={(build) => `${keyOf(build)}/${build.patch}`}
      />
      {toVoid && (
        <ActDialog
          act={{ kind: 'void', case: toVoid }}
          title={`Void ${plural(toVoid.length, 'case')}`}
          description="A void case counts for no team, and the ranking states your reason."
          action="Void"
          danger
          onClose={() => setToVoid(null)}
        >
          <p>{toVoid.join(', ')}</p>
        </ActDialog>
      )}
    </>
  );
}
