import type { ReactNode } from 'react';
import type { CaseChange, TestFile } from '../../../../src-main/workflows/cases/index.ts';
import type { Resource } from '../../../app/api/resource.ts';
import { useDraft } from '../../../app/forms/draft.ts';
import { Field, TextArea } from '../../../components/controls/fields.tsx';
import { FormDialog } from '../../../components/dialogs/form-dialog.tsx';
import { toast } from '../../../components/dialogs/toast.tsx';
import { Loaded, Notice } from '../../../components/layout/states.tsx';
import { nextSteps } from '../store.ts';

const ROWS = 16;

interface FileEdit {
  path: string;
  before: string;
  text: string;
}

interface FilesDialogProps {
  /** It also names the draft. */
  title: string;
  files: Resource<TestFile[]>;
  hint?: string;
  onSave: (edits: FileEdit[]) => Promise<CaseChange>;
  onClose: () => void;
  children?: ReactNode;
}

/** Edits text files of a case. A file that changes outside meanwhile is shown beside what was typed. */
export function FilesDialog({ title, files, hint, onSave, onClose, children }: FilesDialogProps): ReactNode {
  const draft = useDraft<{ edits: FileEdit[] }>(title, { edits: [] });
  const editOf = (path: string): FileEdit | undefined => draft.value.edits.find((edit) => edit.path === path);
  const changed = (files.data ?? []).flatMap(({ path, text: saved }) => {
    const edit = editOf(path);
    if (saved === null || edit === undefined || edit.text === saved) return [];
    return { edit: { ...edit, before: saved }, isOvertaken: edit.before !== saved };
  });
  const type = (path: string, saved: string, text: string): void => {
    const edit = { path, before: editOf(path)?.before ?? saved, text };
    const others = draft.value.edits.filter((other) => other.path !== path);
    draft.change({ edits: text === saved ? others : [...others, edit] });
  };
  const save = async (): Promise<void> => {
    if (changed.length > 0) toast(['Saved.', ...nextSteps(await onSave(changed.map(({ edit }) => edit)))].join(' '));
  };
  const close = (): void => {
    draft.discard();
    onClose();
  };
  const editor = ({ path, text: saved }: TestFile, at: number, all: TestFile[]): ReactNode => {
    if (saved === null)
      return (
        <Notice key={path}>{path} is not text, or is too large to edit here. Delete the test and add it again.</Notice>
      );
    return (
      <div key={path} className="stack">
        <Field label={path} hint={hint}>
          <TextArea
            className="mono"
            rows={ROWS / all.length}
            autoFocus={at === 0}
            value={editOf(path)?.text ?? saved}
            onChange={(text) => type(path, saved, text)}
          />
        </Field>
        {changed.some(({ edit, isOvertaken }) => isOvertaken && edit.path === path) && (
          <Notice tone="warn">
            {path} has changed since you began. It now reads:
            <pre className="case-output">{saved}</pre>
          </Notice>
        )}
      </div>
    );
  };
  return (
    <FormDialog
      wide
      title={title}
      action={changed.some(({ isOvertaken }) => isOvertaken) ? 'Save over it' : 'Save'}
      disabled={files.data === undefined}
      isChanged={draft.value.edits.length > 0}
      onSubmit={save}
      onClose={close}
    >
      <Loaded resource={files}>{(all) => all.map(editor)}</Loaded>
      {children}
    </FormDialog>
  );
}
