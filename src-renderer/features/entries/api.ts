import type routes from '../../../src-main/api/routes/entries.ts';
import { client } from '../../app/client.ts';

export const entriesApi = client<typeof routes>('entries');
