import { useMemo, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { problemOf } from '../../app/api/client.ts';
import { toast, toastProblem } from '../../components/dialogs/toast.tsx';
import { pictureControls } from '../hidden-characters.ts';
import { fetchStoredText, splitLines } from '../stored-text.ts';
import type { Opening } from './gaps.ts';
import type { DiffLayout, DiffView } from './layout.ts';

export const useDiffLayout = create(
  persist<{ layout: DiffLayout }>(() => ({ layout: 'side-by-side' }), { name: 'diff-layout' }),
);

interface DiffViewState {
  view: DiffView;
  toggleFile: (path: string) => void;
  /** `blob` is the file as it was before the change. */
  openGap: (gap: { id: string; path: string; blob: string }, more: Opening) => void;
}

/** What the reader has folded and unfolded. */
export function useDiffView(layout: DiffLayout): DiffViewState {
  const [state, setState] = useState<Omit<DiffView, 'layout'>>({
    collapsed: new Set(),
    openings: new Map(),
    sources: new Map(),
  });

  async function readSource(path: string, blob: string): Promise<readonly string[] | null> {
    const known = state.sources.get(path);
    if (known !== undefined) return known;
    const { text, bytes, shownBytes } = await fetchStoredText(blob);
    return shownBytes < bytes ? null : splitLines(text).map(pictureControls);
  }

  return {
    view: useMemo(() => ({ ...state, layout }), [state, layout]),
    toggleFile(path) {
      const collapsed = new Set(state.collapsed);
      if (!collapsed.delete(path)) collapsed.add(path);
      setState({ ...state, collapsed });
    },
    openGap({ id, path, blob }, more) {
      const show = (source: readonly string[] | null): void => {
        if (source === null) return toast('This file is too large to show more of it.');
        setState((before) => {
          const { top, bottom } = before.openings.get(id) ?? { top: 0, bottom: 0 };
          const openings = new Map(before.openings).set(id, { top: top + more.top, bottom: bottom + more.bottom });
          return { ...before, openings, sources: new Map(before.sources).set(path, source) };
        });
      };
      readSource(path, blob).then(show, (error: unknown) => toastProblem(problemOf(error)));
    },
  };
}
