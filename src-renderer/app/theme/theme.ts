import { create } from 'zustand';

type Theme = 'light' | 'dark';
export type ThemeChoice = Theme | 'system';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function readTheme(): { choice: ThemeChoice; theme: Theme } {
  const saved = localStorage.getItem('theme');
  const choice = saved === 'light' || saved === 'dark' ? saved : 'system';
  return { choice, theme: choice === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : choice };
}

export const useTheme = create(readTheme);

function applyTheme(): void {
  useTheme.setState(readTheme());
  document.documentElement.dataset.theme = useTheme.getState().theme;
}

export function chooseTheme(choice: ThemeChoice): void {
  localStorage.setItem('theme', choice);
  applyTheme();
}

export function followTheme(): void {
  systemIsDark.addEventListener('change', applyTheme);
  applyTheme();
}
