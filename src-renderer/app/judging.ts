import type { RunRequest, Selection } from '../../src-main/api/run-request.ts';
import type routes from '../../src-main/api/routes/judging.ts';
import { confirm } from '../components/confirm.tsx';
import { call, client } from './client.ts';

const api = client<typeof routes>('judging');

/** Resolves to whether the organizer accepts running competitors' code with no isolation. */
export function confirmHostRunner(why: string): Promise<boolean> {
  return confirm({
    title: 'Run without isolation?',
    message: `${why} The host runner runs competitors' code on this computer with your own rights, and its results are marked unofficial.`,
    action: 'Run on this computer',
    danger: true,
  });
}

/** Judges what is not yet judged in the selection, or all of it again with `rerun`. Resolves once it has begun. */
export async function startRun(request: RunRequest = {}): Promise<void> {
  const { noEngine } = await call(api.start.$post({ json: request }));
  if (noEngine !== null && (await confirmHostRunner(noEngine))) {
    await call(api.start.$post({ json: { ...request, runner: 'host' } }));
  }
}

export async function cancelRun(selection?: Selection): Promise<void> {
  await call(api.cancel.$post({ json: { selection } }));
}
