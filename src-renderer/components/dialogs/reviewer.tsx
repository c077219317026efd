import { useState, type ReactNode } from 'react';
import type routes from '../../../src-main/api/routes/journal.ts';
import type { Problem } from '../../../src-main/lib/index.ts';
import { call, client } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { Field, TextInput } from '../controls/fields.tsx';

const api = client<typeof routes>('journal');

interface Reviewer {
  loading: boolean;
  problem: Problem | null;
  /** Asks for the name, the first time. */
  field: ReactNode;
  /** Says under which name the decision is journalled, once the name is known. */
  note: ReactNode;
  /** To be awaited before a route that signs with `reviewerName()`. */
  save: () => Promise<unknown>;
}

/** For a dialog whose outcome goes into the journal. */
export function useReviewer(isJournalled: boolean = true): Reviewer {
  const { data, loading, problem } = useResource(api.reviewer, isJournalled ? {} : null, { live: false });
  const [name, setName] = useState('');
  const asksName = data?.name === null;
  return {
    loading,
    problem,
    field: asksName && (
      <Field label="Your name" hint="Asked once. The journal says who decided.">
        <TextInput required pattern=".*\S.*" value={name} onChange={setName} />
      </Field>
    ),
    note: data?.name && <span className="row spacer muted">Goes into the journal as {data.name}</span>,
    save: async () => asksName && call(api.reviewer.$post({ json: { name } })),
  };
}
