import { create } from 'zustand';
import type { Place } from '../../../src-main/api/index.ts';
import type routes from '../../../src-main/api/routes/dry-run.ts';
import type { Look } from '../../../src-main/workflows/dry-run/index.ts';
import { call, client } from '../../app/api/client.ts';
import { setParams } from '../../app/navigation/router.ts';
import { confirmHostRunner } from '../../app/session/judging.ts';
import { useSession } from '../../app/session/session.ts';

export const dryRunApi = client<typeof routes>('dry-run');

interface Choice {
  dropped: (Look & { place: Place }) | null;
  cases: ReadonlySet<string>;
}

/** It outlasts the screen, so that a second try needs only a new drop. */
export const useChoice = create<Choice>(() => ({ dropped: null, cases: new Set() }));

useSession.subscribe(({ competition }, before) => {
  if (competition?.folder !== before.competition?.folder) useChoice.setState({ dropped: null, cases: new Set() });
});

/** With no case chosen yet, those that the drop has patches for are chosen. */
export async function takeDrop(place: Place): Promise<void> {
  const look = await call(dryRunApi.look.$post({ json: { place: place.id } }));
  useChoice.setState(({ cases }) => ({
    dropped: { place, ...look },
    cases: cases.size > 0 ? cases : new Set(look.cases),
  }));
}

export function chooseCases(ids: readonly string[], chosen: boolean): void {
  useChoice.setState(({ cases }) => ({
    cases: new Set(chosen ? [...cases, ...ids] : [...cases].filter((id) => !ids.includes(id))),
  }));
}

export async function startDryRun(): Promise<void> {
  const { dropped, cases } = useChoice.getState();
  if (dropped === null) return;
  const json = { place: dropped.place.id, cases: [...cases] };
  const { noEngine } = await call(dryRunApi.start.$post({ json }));
  if (noEngine !== null) {
    if (!(await confirmHostRunner(noEngine))) return;
    await call(dryRunApi.start.$post({ json: { ...json, runner: 'host' } }));
  }
  setParams({ view: 'results', case: null });
}
