import type routes from '../../../src-main/api/routes/engines.ts';
import { client } from '../../app/client.ts';

export const enginesApi = client<typeof routes>('engines');
