import type routes from '../../../src-main/api/routes/engines.ts';
import { client } from '../../app/api/client.ts';

export const enginesApi = client<typeof routes>('engines');
