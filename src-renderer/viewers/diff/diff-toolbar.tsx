import { Files } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useCommands } from '../../app/commands/commands.ts';
import { Button } from '../../components/controls/button.tsx';
import { Segmented, type Option } from '../../components/controls/fields.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { FileSummary, LineCounts } from './diff-parts.tsx';
import type { DiffLayout } from './layout.ts';
import type { ChangedFile, DiffPlace } from './read-diff.ts';
import { useDiffLayout } from './use-diff-view.ts';

const LAYOUTS: Option<DiffLayout>[] = [
  { value: 'side-by-side', label: 'Split' },
  { value: 'line-by-line', label: 'Unified' },
];

interface DiffToolbarProps {
  files: ChangedFile[];
  onFile: (file: ChangedFile) => void;
  children: ReactNode;
}

export function DiffToolbar({ files, onFile, children }: DiffToolbarProps): ReactNode {
  const { layout } = useDiffLayout();
  const [listing, setListing] = useState(false);
  const choose = (chosen: DiffLayout): unknown => useDiffLayout.setState({ layout: chosen });
  const total = (key: 'addedLines' | 'deletedLines'): number => files.reduce((sum, file) => sum + file.parsed[key], 0);
  useCommands([
    {
      id: 'diff.layout',
      title: 'Switch between split and unified diffs',
      keys: ['v'],
      run: () => choose(layout === 'side-by-side' ? 'line-by-line' : 'side-by-side'),
    },
  ]);
  return (
    <>
      <Toolbar>
        {children}
        <Button variant="ghost" icon={Files} aria-expanded={listing} onClick={() => setListing(!listing)}>
          {plural(files.length, 'file')}
        </Button>
        {files.length > 1 && <LineCounts added={total('addedLines')} removed={total('deletedLines')} />}
        <span className="spacer" />
        <Segmented label="Diff layout" value={layout} options={LAYOUTS} onChange={choose} />
      </Toolbar>
      {listing && (
        <div className="diff-file-list" role="group" aria-label="Changed files">
          {files.map((file, index) => (
            <button key={index} type="button" className="row" onClick={() => onFile(file)}>
              <FileSummary file={file} />
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function HiddenWarning({
  places,
  onShow,
}: {
  places: DiffPlace[];
  onShow: (place: DiffPlace) => void;
}): ReactNode {
  const [shown, setShown] = useState(0);
  const next = places[shown % places.length];
  if (next === undefined) return null;
  const show = (): void => {
    onShow(next);
    setShown(shown + 1);
  };
  return (
    <Notice tone="warn" action={<Button onClick={show}>{shown === 0 ? 'Show' : 'Next'}</Button>}>
      Hidden Unicode on {plural(places.length, 'added line')}. Such code may not do what it seems to, so each hidden
      character is spelled out.
    </Notice>
  );
}
