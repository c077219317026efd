import { useState, type ReactNode } from 'react';
import type { Match, SimilarityItem } from '../../../../src-main/workflows/triage/index.ts';
import { Select } from '../../../components/controls/fields.tsx';
import { Panes } from '../../../components/layout/panes.tsx';
import { Table, type Column } from '../../../components/tables/table.tsx';
import { humanize } from '../../../components/text/format.ts';
import { CaseDiff } from '../../../viewers/diff/case-diff.tsx';
import { sideOf } from './evidence.tsx';

const COLUMNS: Column<Match>[] = [
  { title: 'Case', cell: (match) => match.case },
  { title: 'Likeness', cell: ({ kind }) => humanize(kind) },
  {
    title: 'Teams with this fix',
    align: 'right',
    cell: ({ teamsWithFix, teamsOnCase }) => `${teamsWithFix} of ${teamsOnCase}`,
  },
];

function OnePatch({ match, first, label }: { match: Match; first: number; label: string }): ReactNode {
  const options = match.exhibits.map((exhibit) => ({
    value: sideOf(exhibit),
    label: `${exhibit.team}: ${exhibit.patch?.name}`,
  }));
  const [chosen, setChosen] = useState<string | null>(null);
  const to = (options.find(({ value }) => value === chosen) ?? options[first])?.value;
  if (to === undefined) return null;
  const controls = <Select aria-label={`Whose patch: ${label}`} value={to} options={options} onChange={setChosen} />;
  return <CaseDiff label={label} case={match.case} from="source" to={to} controls={controls} />;
}

export function SimilarityEvidence({ item: { matches } }: { item: SimilarityItem }): ReactNode {
  const [caseId, setCase] = useState<string | null>(null);
  const match = matches.find((each) => each.case === caseId) ?? matches[0];
  if (match === undefined) return null;
  const several = matches.length > 1;
  return (
    <Panes
      id={several ? 'triage-similar-entries' : 'triage-shared-fix'}
      orientation="vertical"
      sizes={several ? [24, 38, 38] : [50, 50]}
    >
      {several && (
        <Table
          label="Cases on which they agree"
          primary={false}
          columns={COLUMNS}
          rows={matches}
          rowKey={(each) => each.case}
          selected={match.case}
          onSelect={(each) => setCase(each.case)}
        />
      )}
      <OnePatch match={match} first={0} label="The first patch" />
      <OnePatch match={match} first={1} label="The second patch" />
    </Panes>
  );
}
