import type routes from '../../../src-main/api/routes/agents.ts';
import { client } from '../../app/client.ts';

export const agentsApi = client<typeof routes>('agents');
