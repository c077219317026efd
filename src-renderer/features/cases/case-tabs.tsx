import { FileQuestion, Plus, ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CaseView } from '../../../src-main/api/index.ts';
import { SUITES } from '../../../src-main/model/browser.ts';
import type { CaseVersion, SuiteName } from '../../../src-main/model/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { Button } from '../../components/controls/button.tsx';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { Segmented, Select } from '../../components/controls/fields.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Empty, Loaded, Notice } from '../../components/layout/states.tsx';
import { humanize, plural } from '../../components/text/format.ts';
import { CaseDiff } from '../../viewers/diff/case-diff.tsx';
import { FileBrowser } from '../../viewers/file-browser.tsx';
import { LogViewer } from '../../viewers/log/log-viewer.tsx';
import { TestBrowser } from '../../viewers/test-browser.tsx';
import { casesApi, checkCases } from './store.ts';

const SUITE_OPTIONS = SUITES.map((suite) => ({ value: suite, label: humanize(suite) }));

export function SourceTab({ version: { id, source } }: { version: CaseVersion }): ReactNode {
  const tree = useResource(casesApi.source, { query: { case: id } }, { live: false, version: source });
  return <Loaded resource={tree}>{(entries) => <FileBrowser tree={entries} label="Source files" />}</Loaded>;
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

function AddTests({ version, onClose }: { version: CaseVersion; onClose: () => void }): ReactNode {
  const [suite, setSuite] = useState<SuiteName>('private');
  const add = ({ id: place }: { id: string }): void => {
    void checkCases([version.id], { inputs: [{ suite, place }] });
    onClose();
  };
  return (
    <Dialog
      title="Add tests"
      description="Each file is one input. The reference gives its expected output."
      onClose={onClose}
    >
      {version.seal.status !== 'unsealed' && <Notice tone="warn">The case will have to be sealed again.</Notice>}
      <div className="row">
        <Segmented label="Suite" value={suite} options={SUITE_OPTIONS} onChange={setSuite} />
        <span className="muted">{suite === 'public' ? 'Competitors see these.' : 'Competitors never see these.'}</span>
      </div>
      <DropZone label="Drop inputs" pick="files" onPlace={add} />
    </Dialog>
  );
}

export function TestsTab({ version }: { version: CaseVersion }): ReactNode {
  const tests = useResource(casesApi.tests, { query: { case: version.id } });
  const [adding, setAdding] = useState(false);
  const count = (suite: SuiteName): string =>
    plural(tests.data?.filter((test) => test.suite === suite && test.kind !== 'file').length ?? 0, `${suite} test`);
  const lacking =
    version.reference === null ? 'a reference' : version.settings.run === undefined ? 'a `run` command' : null;
  return (
    <>
      <Toolbar>
        <span className="muted spacer">{tests.data && SUITES.map(count).join(' · ')}</span>
        <Button
          icon={Plus}
          disabled={lacking !== null}
          title={lacking === null ? undefined : `Making tests from inputs needs ${lacking}.`}
          onClick={() => setAdding(true)}
        >
          Add tests
        </Button>
      </Toolbar>
      <Loaded resource={tests}>{(rows) => <TestBrowser tests={rows} resultTitle="As it stands" />}</Loaded>
      {adding && <AddTests version={version} onClose={() => setAdding(false)} />}
    </>
  );
}

export function ReferenceTab({ version }: { version: CaseVersion }): ReactNode {
  return version.reference === null ? (
    <Empty icon={FileQuestion} title="No reference">
      Put the organizer's fix in the case's folder as reference.diff, or open a team's successful patch in Results and
      adopt it.
    </Empty>
  ) : (
    <CaseDiff key={version.hash} label="The reference" case={version.id} from="source" to="reference" />
  );
}
