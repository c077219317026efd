import { Package, PackagePlus } from 'lucide-react';
import { navigate } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { CaseList } from './case-list.tsx';
import { NewCase } from './new/new-case.tsx';

export default [
  {
    id: 'cases',
    title: 'Cases',
    icon: Package,
    component: CaseList,
    sidebar: { group: 'Prepare', order: 10, key: 'c' },
  },
  {
    id: 'new-case',
    title: 'New case',
    icon: PackagePlus,
    component: NewCase,
    parent: 'cases',
    commands: [{ id: 'case.new', title: 'New case', menu: 'File', run: () => navigate('new-case') }],
  },
] satisfies Screen[];
