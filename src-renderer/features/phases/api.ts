import type { InferResponseType } from 'hono/client';
import type routes from '../../../src-main/api/routes/phases.ts';
import { client } from '../../app/api/client.ts';

export const phasesApi = client<typeof routes>('phases');

export type Phases = InferResponseType<typeof phasesApi.index.$get>;
export type Frozen = NonNullable<Phases['frozen']>;
