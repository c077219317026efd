import { FileQuestion, ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CaseVersion } from '../../../src-main/model/index.ts';
import type { CaseView } from '../../../src-main/workflows/cases/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { Select } from '../../components/controls/fields.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { CaseDiff } from '../../viewers/diff/case-diff.tsx';
import { FileBrowser } from '../../viewers/file-browser.tsx';
import { LogViewer } from '../../viewers/log/log-viewer.tsx';
import { ReplaceButton } from './changes/replace-button.tsx';
import { casesApi } from './store.ts';

export function SourceTab({ version }: { version: CaseVersion }): ReactNode {
  const { id, source } = version;
  const tree = useResource(casesApi.source, { query: { case: id } }, { live: false, version: source });
  const files = tree.data?.filter(({ kind }) => kind !== 'folder');
  return (
    <>
      <Toolbar>
        <span className="muted spacer">{files && plural(files.length, 'file')}</span>
        <ReplaceButton id={id} version={version} part="source" />
      </Toolbar>
      <Loaded resource={tree}>{(entries) => <FileBrowser tree={entries} label="Source files" />}</Loaded>
    </>
  );
}

export function LogTab({ version, logs }: { version: CaseVersion; logs: CaseView['logs'] }): ReactNode {
  const [chosen, setChosen] = useState('');
  const options = [
    { value: 'supplied', label: 'failure.log', log: version.failureLog?.blob },
    { value: 'broken', label: 'Build as it stands', log: logs.asItStands },
    { value: 'reference', label: 'Build with the reference', log: logs.reference },
    { value: 'control', label: 'Build of the control', log: logs.control },
  ].flatMap(({ log, ...option }) => (log ? { ...option, log } : []));
  const shown = options.find(({ value }) => value === chosen) ?? options[0];
  if (shown === undefined) {
    return (
      <Empty icon={ScrollText} title="No log yet">
        Check the case, and the log of its build as it stands appears here.
      </Empty>
    );
  }
  return (
    <LogViewer
      log={shown.log}
      label="Log"
      baseline={shown.value === 'reference' ? logs.asItStands : null}
      controls={<Select aria-label="Which log" value={shown.value} options={options} onChange={setChosen} />}
    />
  );
}

export function ReferenceTab({ version }: { version: CaseVersion }): ReactNode {
  const replace = { id: version.id, version, part: 'reference' } as const;
  return version.reference === null ? (
    <Empty icon={FileQuestion} title="No reference" action={<ReplaceButton {...replace} title="Add your fix…" />}>
      Add your own fix, or open a team's successful patch in Results and adopt it.
    </Empty>
  ) : (
    <>
      <Toolbar>
        <span className="muted spacer truncate">The organizer's fix</span>
        <ReplaceButton {...replace} />
      </Toolbar>
      <CaseDiff key={version.hash} label="The reference" case={version.id} from="source" to="reference" />
    </>
  );
}
