import type { ReactNode } from 'react';
import type { BuildError, Qualification } from '../../../src-main/model/index.ts';
import { Facts } from '../../components/layout/page.tsx';
import { formatCount } from '../../components/text/format.ts';

function describe({ text, line, stage }: BuildError): ReactNode {
  const place = [line !== null && `Line ${formatCount(line)}`, stage && `${stage} stage`].filter(Boolean);
  return (
    <>
      <code>{text}</code>
      <p className="muted">{place.join(', ')}</p>
    </>
  );
}

/** The recorded error above the observed one, or above that of each try if the tries differ. */
export function BuildErrors({ qualification }: { qualification: Qualification }): ReactNode {
  const { result, recorded, tries } = qualification;
  const shown = result === 'flaky' ? tries : tries.slice(0, 1);
  const items = shown.map(({ error }, at): [string, ReactNode] => [
    shown.length > 1 ? `Try ${at + 1}` : 'Observed',
    error === null ? 'It builds.' : describe(error),
  ]);
  return <Facts items={recorded === null ? items : [['Recorded', describe(recorded)], ...items]} />;
}
