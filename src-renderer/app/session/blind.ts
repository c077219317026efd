import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useRoute } from '../navigation/router.ts';

const BLIND_SCREENS = ['triage', 'journal'];

const useSetting = create(persist(() => ({ blind: false }), { name: 'blind-review' }));

export function setBlind(blind: boolean): void {
  useSetting.setState({ blind });
}

/** Blind mode is on, and this is a screen that it covers. */
export function useBlind(): boolean {
  const covered = useRoute(({ screen }) => BLIND_SCREENS.includes(screen));
  return useSetting(({ blind }) => blind) && covered;
}
