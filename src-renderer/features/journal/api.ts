import type routes from '../../../src-main/api/routes/journal.ts';
import { client } from '../../app/api/client.ts';

export const api = client<typeof routes>('journal');
