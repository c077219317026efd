import { LoaderCircle, Upload } from 'lucide-react';
import { useRef, useState, type ChangeEvent, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import { perform } from '../../app/api/action.ts';
import { chooseFolder, droppedFiles, upload, type PickedFile } from '../../app/api/transfer.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from './button.tsx';

interface DropZoneProps {
  /** Such as "Drop a folder or a zip". */
  label: string;
  hint?: ReactNode;
  /** Which buttons to offer. */
  pick: 'file' | 'files' | 'folder' | 'file-or-folder';
  /** For the file dialog, such as `.diff,.patch`. */
  accept?: string;
  /** The zone stays busy until this settles, and shows what it throws. */
  onPlace: (place: Place) => Promise<unknown> | void;
}

export function DropZone({ label, hint, pick, accept, onPlace }: DropZoneProps): ReactNode {
  const host = useSession((session) => session.host);
  const fileInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const [arriving, setArriving] = useState(0);
  const busy = arriving > 0;
  // A drop that comes during an upload is taken after that one.
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const take = (arrival: Promise<Place | null>): void => {
    setArriving((count) => count + 1);
    const taken = Promise.all([arrival, queue.current]).then(([place]) => place && onPlace(place));
    queue.current = Promise.allSettled([taken]).then(() => setArriving((count) => count - 1));
    perform(() => taken);
  };
  const send = async (files: PickedFile[]): Promise<Place | null> => (files.length === 0 ? null : upload(files));
  const onPicked = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    take(send([...(target.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }))));
    target.value = '';
  };
  const pickFolder = (): void => (host === 'desktop' ? take(chooseFolder(label)) : folderInput.current?.click());

  return (
    <div
      className="drop-zone"
      role="group"
      aria-label={label}
      data-over={over}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take(droppedFiles(event.dataTransfer).then(send));
      }}
    >
      {busy ? <LoaderCircle className="spin" /> : <Upload />}
      <strong>{label}</strong>
      {hint && <p className="muted">{hint}</p>}
      <div className="row wrap">
        {pick !== 'folder' && (
          <Button disabled={busy} onClick={() => fileInput.current?.click()}>
            {pick === 'files' ? 'Choose files…' : 'Choose a file…'}
          </Button>
        )}
        {pick.endsWith('folder') && (
          <Button disabled={busy} onClick={pickFolder}>
            Choose a folder…
          </Button>
        )}
      </div>
      <input
        ref={fileInput}
        hidden
        type="file"
        data-pick="file"
        accept={accept}
        multiple={pick === 'files'}
        onChange={onPicked}
      />
      <input ref={folderInput} hidden type="file" data-pick="folder" {...{ webkitdirectory: '' }} onChange={onPicked} />
    </div>
  );
}
