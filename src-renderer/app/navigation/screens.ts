import { SCREEN_GROUPS, type Screen } from './screen.ts';

const modules = import.meta.glob<Screen | Screen[]>('../../features/*/screen.tsx', { eager: true, import: 'default' });

function place({ sidebar }: Screen): number {
  return sidebar ? SCREEN_GROUPS.indexOf(sidebar.group) * 1000 + sidebar.order : 0;
}

/** In the order of the sidebar. */
export const SCREENS = Object.values(modules)
  .flat()
  .sort((a, b) => place(a) - place(b));

/** Undefined for a route that names no screen. */
export function resolveScreen(id: string, competitionIsOpen: boolean): Screen | undefined {
  const named = SCREENS.find((screen) => screen.id === (id || 'overview'));
  return competitionIsOpen || named?.standalone ? named : SCREENS.find((screen) => screen.id === 'start');
}
