import type routes from '../../../src-main/api/routes/attempts.ts';
import { client } from '../../app/api/client.ts';

export const attemptsApi = client<typeof routes>('attempts');
