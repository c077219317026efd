import type { ReactNode } from 'react';
import { listSome } from '../../../src-main/lib/browser.ts';
import { href } from '../../app/navigation/router.ts';
import { Notice } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import type { Phases } from './api.ts';

const MOST_NAMED_OF_A_KIND = 10;

/** The weaknesses that wait for a decision, with the cases of each kind. */
export function OpenWeaknesses({ weaknesses }: Pick<Phases, 'weaknesses'>): ReactNode {
  if (weaknesses.length === 0) return null;
  const kinds = [...new Set(weaknesses.map(({ title }) => title))].map((title) => {
    const cases = [...new Set(weaknesses.filter((each) => each.title === title).map((each) => each.case))];
    return `${title}: ${listSome(cases, MOST_NAMED_OF_A_KIND)}.`;
  });
  return (
    <Notice tone="warn">
      {plural(weaknesses.length, 'weakness', 'weaknesses')} to mend, or to accept in <a href={href('triage')}>Triage</a>
      . {kinds.join(' ')}
    </Notice>
  );
}
