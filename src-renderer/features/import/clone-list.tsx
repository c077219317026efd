import type { ReactNode } from 'react';
import { Card } from '../../components/layout/page.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import type { ShownImport } from './store.ts';

type Clones = NonNullable<ShownImport['clones']>;

const COLUMNS: Column<Clones[number]>[] = [
  { title: 'In the folder of clones', cell: ({ folder }) => folder },
  { title: 'Source', cell: ({ source }) => source },
  { title: 'Tasks', align: 'right', cell: ({ tasks }) => tasks },
  { title: 'State', cell: ({ found }) => (found ? 'Found' : 'Missing') },
];

export function CloneList({ clones }: { clones: Clones }): ReactNode {
  const detail = `${clones.filter(({ found }) => found).length} of ${clones.length} found`;
  return (
    <Card title="Clones that the set-ups need" detail={detail} flush>
      <PlainTable label="Clones" columns={COLUMNS} rows={clones} rowKey={({ folder }) => folder} />
    </Card>
  );
}
