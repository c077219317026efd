import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AttemptView } from '../../../src-main/api/index.ts';
import { Select, type Option } from '../../components/controls/fields.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Empty } from '../../components/layout/states.tsx';
import { humanize } from '../../components/text/format.ts';
import { LogViewer } from '../../viewers/log/log-viewer.tsx';
import type { Focus } from './focus.ts';

interface LogsTabProps {
  view: AttemptView;
  focus: Focus;
  onFocus: (focus: Focus) => void;
}

export function LogsTab({ view: { attempt, baseline }, focus, onFocus }: LogsTabProps): ReactNode {
  const { stages, patches } = attempt.facts;
  const isBuild = focus.log === 'build';
  const log = isBuild ? patches[focus.patch]?.build?.log : stages.find(({ name }) => name === focus.log)?.log;
  const options: Option<Focus['log']>[] = [
    { value: 'build', label: 'Build output' },
    ...stages.map(({ name }) => ({ value: name, label: humanize(name) })),
  ];
  const choose = (chosen: Focus['log']): void =>
    onFocus({ ...focus, log: chosen, stage: chosen === 'build' ? 'run-build' : chosen });
  const controls = <Select aria-label="Which log" value={focus.log} options={options} onChange={choose} />;
  if (log) return <LogViewer log={log} label="Log" baseline={isBuild ? baseline : null} controls={controls} />;
  return (
    <div className="fill compact-toolbar">
      <Toolbar>{controls}</Toolbar>
      <Empty icon={ScrollText} title={isBuild ? 'Nothing was built' : 'This stage wrote no log'}>
        Choose another log above.
      </Empty>
    </div>
  );
}
