import type routes from '../../../src-main/api/routes/entries.ts';
import { client } from '../../app/api/client.ts';

export const entriesApi = client<typeof routes>('entries');
