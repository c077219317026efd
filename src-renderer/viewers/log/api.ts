import type routes from '../../../src-main/api/routes/logs.ts';
import { client } from '../../app/api/client.ts';

export const logApi = client<typeof routes>('logs')[':log'];
