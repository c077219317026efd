import { useState, type ReactNode } from 'react';
import { useResource } from '../../../app/api/resource.ts';
import { Loaded } from '../../../components/layout/states.tsx';
import { Filters, NoResults } from '../filters.tsx';
import { MatrixGrid, type InView } from './matrix-grid.tsx';
import { api, stretchAround, useFilter } from '../store.ts';

const BLOCK_CASES = 10;
const BLOCK_TEAMS = 3;

export function ResultMatrix(): ReactNode {
  const filter = useFilter();
  const [inView, setInView] = useState<InView>({ firstCase: 0, lastCase: 0, firstTeam: 0, lastTeam: 0 });
  const [top, bottom] = stretchAround(inView.firstCase, inView.lastCase, BLOCK_CASES);
  const [left, right] = stretchAround(inView.firstTeam, inView.lastTeam, BLOCK_TEAMS);
  const query = { ...filter, top: String(top), bottom: String(bottom), left: String(left), right: String(right) };
  const matrix = useResource(api['matrix-part'], { query }, { keepPrevious: true });
  return (
    <>
      <Filters shown={matrix.data?.shown} total={matrix.data?.total} checking={matrix.data?.checking} />
      <Loaded resource={matrix}>
        {({ part, shown, total }) =>
          shown === 0 ? <NoResults total={total} /> : <MatrixGrid part={part} onView={setInView} />
        }
      </Loaded>
    </>
  );
}
