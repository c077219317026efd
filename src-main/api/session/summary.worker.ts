import { serveSummaries } from '../../competition/index.ts';
import { CONSOLE_QUERIES } from './queries.ts';

serveSummaries(CONSOLE_QUERIES);
