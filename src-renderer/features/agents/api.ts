import type routes from '../../../src-main/api/routes/agents.ts';
import { client } from '../../app/api/client.ts';

export const agentsApi = client<typeof routes>('agents');
