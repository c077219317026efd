import type routes from '../../../src-main/api/routes/journal.ts';
import { client } from '../../app/client.ts';

export const api = client<typeof routes>('journal');
