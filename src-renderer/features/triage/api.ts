import type appealRoutes from '../../../src-main/api/routes/appeals.ts';
import type attemptRoutes from '../../../src-main/api/routes/attempts.ts';
import type routes from '../../../src-main/api/routes/triage.ts';
import { client, type BodyOf } from '../../app/api/client.ts';

export const api = client<typeof routes>('triage');
export const appealsApi = client<typeof appealRoutes>('appeals');
export const attemptsApi = client<typeof attemptRoutes>('attempts');

export type Inbox = BodyOf<Awaited<ReturnType<typeof api.inbox.$get>>>;
