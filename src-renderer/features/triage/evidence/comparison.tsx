import { Columns2, TriangleAlert } from 'lucide-react';
import { use, type ReactNode } from 'react';
import type { ComparisonView } from '../../../../src-main/competition/index.ts';
import type { TestCount } from '../../../../src-main/model/index.ts';
import { Empty } from '../../../components/layout/states.tsx';
import { PlainTable } from '../../../components/tables/plain-table.tsx';
import { Badge } from '../../../components/text/badge.tsx';
import { formatBytes, formatCount, formatSeconds, MISSING } from '../../../components/text/format.ts';
import { MaskContext } from '../../../viewers/mask.ts';
import { PlainText } from '../../../viewers/plain-text.tsx';

export const BASELINE_TITLES: Record<ComparisonView['kind'], string> = {
  reference: 'Reference',
  control: 'Control',
  unpatched: 'Unpatched build',
  others: 'Other teams',
};

interface Row {
  subject: string;
  baseline: string;
  built: string;
  /** What is wrong, in a word. */
  doubt: string | null;
}

const LACKS = { code: 'No machine code', size: 'Much smaller', passes: 'Fewer', runs: 'More skipped' };

function describeTests({ passed, failed, skipped }: TestCount): string {
  const others = [failed > 0 ? `${failed} failed` : [], skipped > 0 ? `${skipped} skipped` : []].flat();
  return [`${passed} passed`, ...others].join(', ');
}

function nameRows(subject: string, names: ComparisonView['files']): Row[] {
  if (names.baseline === 0) return [];
  const absent = (name: string, built: string, doubt: string | null): Row => ({
    subject: `↳ ${name}`,
    baseline: 'Present',
    built,
    doubt,
  });
  const doubt = names.missing.length > 0 ? 'Some missing' : null;
  return [
    { subject, baseline: formatCount(names.baseline), built: formatCount(names.built), doubt },
    ...names.missing.map((name) => absent(name, 'Absent', 'Missing')),
    ...names.excused.map((name) => absent(name, 'For the other architecture', null)),
  ];
}

function rowsOf({ artifacts, files, symbols, tests, seconds }: ComparisonView): Row[] {
  const describe = (artifact: ComparisonView['artifacts'][number]['built']): string =>
    artifact === null ? 'Absent' : [formatBytes(artifact.bytes), ...artifact.architectures].join(', ');
  return [
    ...nameRows('Files', files),
    ...nameRows('Exported symbols', symbols),
    ...tests.map(({ runner, baseline, built, lacks }) => ({
      subject: `Tests of ${runner}`,
      baseline: describeTests(baseline),
      built: describeTests(built),
      doubt: lacks && LACKS[lacks],
    })),
    ...artifacts.map(({ baseline, built, lacks }) => ({
      subject: (built ?? baseline).path,
      baseline: describe(baseline),
      built: describe(built),
      doubt: built === null && files.missing.includes(baseline.path) ? 'Missing' : lacks && LACKS[lacks],
    })),
    {
      subject: seconds === null ? 'Build time (not comparable)' : 'Build time',
      baseline: seconds === null ? MISSING : formatSeconds(seconds.baseline),
      built: seconds === null ? MISSING : formatSeconds(seconds.built),
      doubt: seconds?.isTooQuick ? 'Too quick' : null,
    },
  ];
}

function Doubt({ doubt }: Pick<Row, 'doubt'>): ReactNode {
  if (doubt === null) return <span className="muted">None</span>;
  return (
    <Badge tone="warn" icon={TriangleAlert}>
      {doubt}
    </Badge>
  );
}

export function Comparisons({ comparisons }: { comparisons: ComparisonView[] }): ReactNode {
  const mask = use(MaskContext);
  if (comparisons.length === 0) {
    return (
      <Empty icon={Columns2} title="Nothing to compare">
        Only a build that succeeded is compared. The build log says how this one ended.
      </Empty>
    );
  }
  return (
    <div className="scroll">
      {comparisons.map((comparison) => (
        <PlainTable
          key={comparison.kind}
          label={`Compared with: ${BASELINE_TITLES[comparison.kind]}`}
          rows={rowsOf(comparison).map((row, at) => ({ ...row, key: String(at) }))}
          rowKey={({ key }) => key}
          columns={[
            { title: 'What', cell: ({ subject }) => <PlainText text={mask(subject)} /> },
            { title: BASELINE_TITLES[comparison.kind], cell: ({ baseline }) => baseline },
            { title: 'This build', cell: ({ built }) => built },
            { title: 'Doubt', cell: ({ doubt }) => <Doubt doubt={doubt} /> },
          ]}
        />
      ))}
    </div>
  );
}
