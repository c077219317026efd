import type { Rerun } from '../../../src-main/api/index.ts';
import type appealRoutes from '../../../src-main/api/routes/appeals.ts';
import type attemptRoutes from '../../../src-main/api/routes/attempts.ts';
import type routes from '../../../src-main/api/routes/triage.ts';
import { call, client, type BodyOf } from '../../app/api/client.ts';
import { confirmHostRunner } from '../../app/session/judging.ts';

export const api = client<typeof routes>('triage');
export const appealsApi = client<typeof appealRoutes>('appeals');
export const attemptsApi = client<typeof attemptRoutes>('attempts');

export type Inbox = BodyOf<Awaited<ReturnType<typeof api.inbox.$get>>>;

/** Resolves once the reruns have begun. */
export async function startRerun(rerun: Rerun): Promise<void> {
  const { noEngine } = await call(api.rerun.$post({ json: rerun }));
  if (noEngine !== null && (await confirmHostRunner(noEngine))) {
    await call(api.rerun.$post({ json: { ...rerun, runner: 'host' } }));
  }
}
