import type { ReactNode } from 'react';
import type routes from '../../../src-main/api/routes/diffs.ts';
import { client } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { Toolbar } from '../../components/layout/page.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import type { PinnedFinding } from './diff-parts.tsx';
import { DiffViewer, type DiffViewerProps } from './diff-viewer.tsx';

export const diffApi = client<typeof routes>('diffs');

interface CaseDiffProps<F extends PinnedFinding> extends Omit<DiffViewerProps<F>, 'diff' | 'sources'> {
  case: string;
  /** `source`, `reference`, or an attempt's id and the index of one of its patches, as in `12:0`. */
  from: string;
  to: string;
}

/** What differs between two states of a case's source. */
export function CaseDiff<F extends PinnedFinding>({ case: id, from, to, ...viewer }: CaseDiffProps<F>): ReactNode {
  const query = { case: id, from, to };
  const between = useResource(diffApi.between, { query }, { live: false, keepPrevious: true });
  return (
    <div className="fill">
      {between.problem && viewer.controls && <Toolbar>{viewer.controls}</Toolbar>}
      <Loaded resource={between}>
        {(data) => <DiffViewer {...viewer} {...data} findings={between.loading ? undefined : viewer.findings} />}
      </Loaded>
    </div>
  );
}
