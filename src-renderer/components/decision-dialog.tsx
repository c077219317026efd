import { useState, type ReactNode } from 'react';
import type routes from '../../src-main/api/routes/journal.ts';
import type { Preview } from '../../src-main/scoring/preview.ts';
import { useAction } from '../app/action.ts';
import { call, client } from '../app/client.ts';
import { useResource, type Resource } from '../app/resource.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { Field, TextInput } from './fields.tsx';
import { RankingPreview } from './ranking-preview.tsx';
import { Loaded, ProblemNotice } from './states.tsx';

const api = client<typeof routes>('journal');

interface DecisionDialogProps {
  title: string;
  description?: ReactNode;
  /** The verb on the button. */
  action: string;
  danger?: boolean;
  /** The effect on the ranking. Nothing can be decided until it is shown. */
  preview?: Resource<Preview>;
  /** Offered selected, so that Enter takes it and typing replaces it. */
  suggestedReason?: string;
  /** The route that it calls signs with `reviewerName()`. The dialog closes when it resolves, and shows a failure. */
  onDecide: (reason: string) => Promise<unknown>;
  onClose: () => void;
  /** Shown above the effect. */
  children?: ReactNode;
}

/** Shows a decision's effect and takes its reason; the first time, also the reviewer's name. */
export function DecisionDialog({
  title,
  description,
  action,
  danger = false,
  preview,
  suggestedReason = '',
  onDecide,
  onClose,
  children,
}: DecisionDialogProps): ReactNode {
  const reviewer = useResource([], () => api.reviewer.$get(), { live: false });
  const [reason, setReason] = useState(suggestedReason);
  const [name, setName] = useState('');
  const asksName = reviewer.data?.name === null;
  const decide = useAction(
    async () => {
      if (asksName) await call(api.reviewer.$post({ json: { name } }));
      await onDecide(reason.trim());
      onClose();
    },
    { inline: true },
  );
  const ready = !reviewer.loading && (preview === undefined || preview.data !== undefined);
  const problem = decide.problem ?? reviewer.problem;

  return (
    <Dialog
      wide={preview !== undefined}
      title={title}
      description={description}
      onClose={onClose}
      onSubmit={() => ready && decide.run()}
      actions={
        <>
          {reviewer.data?.name && (
            <span className="row spacer muted">Goes into the journal as {reviewer.data.name}</span>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={decide.busy} disabled={!ready}>
            {action}
          </Button>
        </>
      }
    >
      {children}
      {preview && (
        <div className="decision-effect">
          <Loaded resource={preview} label="Working out the effect…">
            {(effect) => <RankingPreview preview={effect} />}
          </Loaded>
        </div>
      )}
      <Field label="Reason">
        <TextInput
          autoFocus
          required
          pattern=".*\S.*"
          value={reason}
          onChange={setReason}
          onFocus={(event) => event.target.select()}
        />
      </Field>
      {asksName && (
        <Field label="Your name" hint="Asked once. The journal says who decided.">
          <TextInput required pattern=".*\S.*" value={name} onChange={setName} />
        </Field>
      )}
      <ProblemNotice problem={problem} />
    </Dialog>
  );
}
