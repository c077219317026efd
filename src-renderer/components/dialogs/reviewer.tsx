import { useState, type ReactNode } from 'react';
import type routes from '../../../src-main/api/routes/journal.ts';
import type { Problem } from '../../../src-main/lib/index.ts';
import type { Juror } from '../../../src-main/workflows/jury/index.ts';
import { call, client } from '../../app/api/client.ts';
import { useJournalSeen } from '../../app/api/journal-seen.ts';
import { useResource } from '../../app/api/resource.ts';
import { Field, TextInput } from '../controls/fields.tsx';

const api = client<typeof routes>('journal');

interface Reviewer {
  loading: boolean;
  /** The page was opened with an address that may decide nothing. */
  isReadOnly: boolean;
  problem: Problem | null;
  /** Asks for the name, the first time. */
  field: ReactNode;
  /** Says under which name the decision is journalled, once the name is known. */
  note: ReactNode;
  /** To be awaited before a route that signs with `reviewerName()`. */
  save: () => Promise<unknown>;
}

/** Whose address this page was opened with. Null for the organizer, and undefined until it is known. */
export function useJuror(): Juror | null | undefined {
  // Another key than the dialogs', which must each ask anew whether a name is known.
  return useResource(api.reviewer, {}, { live: false, version: 'juror' }).data?.juror;
}

/** For a dialog whose outcome goes into the journal. */
export function useReviewer(isJournalled: boolean = true): Reviewer {
  const { data, loading, problem } = useResource(api.reviewer, isJournalled ? {} : null, { live: false });
  const [name, setName] = useState('');
  const isReadOnly = data?.juror?.readOnly === true;
  useJournalSeen(isJournalled);
  const asksName = data?.name === null;
  return {
    loading,
    isReadOnly,
    problem,
    field: asksName && (
      <Field label="Your name" hint="Asked once. The journal says who decided.">
        <TextInput required pattern=".*\S.*" value={name} onChange={setName} />
      </Field>
    ),
    note: data?.name && (
      <span className="row spacer muted">
        {isReadOnly ? 'Your address is read-only' : `Goes into the journal as ${data.name}`}
      </span>
    ),
    save: async () => asksName && call(api.reviewer.$post({ json: { name } })),
  };
}
