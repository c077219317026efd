import type routes from '../../../src-main/api/routes/attempts.ts';
import { client } from '../../app/client.ts';

export const attemptsApi = client<typeof routes>('attempts');
