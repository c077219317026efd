import { Pencil, Plus, RefreshCw, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Place } from '../../../../src-main/api/index.ts';
import type { TestRow } from '../../../../src-main/competition/index.ts';
import { kindOf, SUITES } from '../../../../src-main/model/browser.ts';
import type { CaseVersion, SuiteName } from '../../../../src-main/model/index.ts';
import type { TestAddress } from '../../../../src-main/workflows/cases/index.ts';
import { perform } from '../../../app/api/action.ts';
import { call } from '../../../app/api/client.ts';
import { useResource } from '../../../app/api/resource.ts';
import { Button } from '../../../components/controls/button.tsx';
import { DropZone } from '../../../components/controls/drop-zone.tsx';
import { Segmented } from '../../../components/controls/fields.tsx';
import { confirm } from '../../../components/dialogs/confirm.tsx';
import { Dialog } from '../../../components/dialogs/dialog.tsx';
import { Toolbar } from '../../../components/layout/page.tsx';
import { Loaded } from '../../../components/layout/states.tsx';
import { humanize, plural } from '../../../components/text/format.ts';
import { TestBrowser } from '../../../viewers/test-browser.tsx';
import { casesApi, checkCases, nextSteps, partsApi, useCaseWork } from '../store.ts';
import { ChangeWarnings, type ChangeProps } from './edit-dialog.tsx';
import { FilesDialog } from './files-dialog.tsx';
import { toastRemoved } from './removed.tsx';

const SUITE_OPTIONS = SUITES.map((suite) => ({ value: suite, label: humanize(suite) }));

function AddTests({ id, version, onClose }: ChangeProps): ReactNode {
  const [suite, setSuite] = useState<SuiteName>('private');
  const add = async ({ id: place }: Place): Promise<void> => {
    await call(partsApi['keep-inputs'].$post({ json: { case: id, suite, place } }));
    void checkCases([id], { makeTests: {} });
    onClose();
  };
  return (
    <Dialog
      title="Add tests"
      description="Each file is one input, and the reference gives its expected output. A NAME.out beside NAME.in is compared with that."
      onClose={onClose}
    >
      <ChangeWarnings id={id} version={version} />
      <div className="row">
        <Segmented label="Suite" value={suite} options={SUITE_OPTIONS} onChange={setSuite} />
        <span className="muted">{suite === 'public' ? 'Competitors see these.' : 'Competitors never see these.'}</span>
      </div>
      <DropZone label="Drop inputs" pick="files" onPlace={add} />
    </Dialog>
  );
}

function EditTest({ test, version, onClose }: Omit<ChangeProps, 'id'> & { test: TestAddress }): ReactNode {
  const files = useResource(partsApi.test, { query: test });
  return (
    <FilesDialog
      title={`The test ${test.suite}/${test.name} of ${test.case}`}
      files={files}
      onSave={(edits) => call(partsApi.test.$post({ json: { ...test, edits } }))}
      onClose={onClose}
    >
      <ChangeWarnings id={test.case} version={version} />
    </FilesDialog>
  );
}

/** Null for a test that a suite's report names, which has no file of its own. */
function addressOf(id: string, { suite, kind, id: name }: TestRow): TestAddress | null {
  const hasFile = kind === 'file' || kindOf({ kind }).file !== null;
  return hasFile && suite !== 'adversarial' ? { case: id, suite, kind, name } : null;
}

async function regenerate(id: string, only?: Pick<TestAddress, 'suite' | 'name'>): Promise<void> {
  const isSure = await confirm({
    title: only ? `Regenerate ${only.suite}/${only.name}?` : 'Regenerate every expected output?',
    message:
      'What the reference prints becomes the expected output, so be sure of the reference. The old output is kept aside.',
    action: 'Regenerate',
  });
  if (isSure) await checkCases([id], { regenerate: { only } });
}

async function removeTest(test: TestAddress): Promise<void> {
  const { kept, ...change } = await call(partsApi['remove-test'].$post({ json: test }));
  toastRemoved(kept, nextSteps(change));
}

export function TestsTab({ version }: { version: CaseVersion }): ReactNode {
  const { id } = version;
  const tests = useResource(casesApi.tests, { query: { case: id } });
  const busy = useCaseWork(({ byCase }) => byCase.get(id)?.busy ?? false);
  const [open, setOpen] = useState<TestAddress | 'add' | null>(null);
  const close = (): void => setOpen(null);
  const count = (suite: SuiteName): string =>
    plural(tests.data?.filter((test) => test.suite === suite && test.kind !== 'file').length ?? 0, `${suite} test`);
  const lacking =
    version.reference === null ? 'a reference' : version.settings.run === undefined ? 'a run command' : null;
  const needsReference = {
    disabled: lacking !== null || busy,
    title: lacking === null ? undefined : `Making expected outputs needs ${lacking}.`,
  };
  const actionsFor = (row: TestRow): ReactNode => {
    const test = addressOf(id, row);
    if (test === null) return null;
    return (
      <Toolbar>
        <code className="truncate spacer">{`${test.suite}/${test.name}`}</code>
        <Button icon={Pencil} onClick={() => setOpen(test)}>
          Edit the test…
        </Button>
        {row.expected !== null && (
          <Button icon={RefreshCw} {...needsReference} onClick={() => void regenerate(id, test)}>
            Regenerate…
          </Button>
        )}
        <Button icon={Trash2} onClick={() => perform(() => removeTest(test))}>
          Delete
        </Button>
      </Toolbar>
    );
  };
  return (
    <>
      <Toolbar>
        <span className="muted spacer truncate">{tests.data && SUITES.map(count).join(' · ')}</span>
        {tests.data?.some(({ expected }) => expected !== null) && (
          <Button icon={RefreshCw} {...needsReference} onClick={() => void regenerate(id)}>
            Regenerate all…
          </Button>
        )}
        <Button icon={Plus} {...needsReference} onClick={() => setOpen('add')}>
          Add tests
        </Button>
      </Toolbar>
      <Loaded resource={tests}>
        {(rows) => <TestBrowser tests={rows} resultTitle="As it stands" actionsFor={actionsFor} />}
      </Loaded>
      {open === 'add' ? (
        <AddTests id={id} version={version} onClose={close} />
      ) : (
        open && <EditTest test={open} version={version} onClose={close} />
      )}
    </>
  );
}
