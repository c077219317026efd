import type { ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import { Loaded, Notice } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { rulesApi } from './store.ts';

/** Shown while the choice for damaged patches is being changed. */
export function AdmittedPatches({ track }: { track: string }): ReactNode {
  const counts = useResource(rulesApi.admitted, { query: { track } }, { live: false });
  return (
    <Loaded resource={counts}>
      {({ total, admitted: { strict, mend, lenient } }) => (
        <Notice>
          {total === 0
            ? `The track ${track} has no patches yet.`
            : `Of ${plural(total, 'patch', 'patches')} on the track ${track}, Strict admits ${strict}, Mend ${mend} and Lenient ${lenient}.`}
        </Notice>
      )}
    </Loaded>
  );
}
