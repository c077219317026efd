import type routes from '../../../src-main/api/routes/ranking.ts';
import type { CaseSet } from '../../../src-main/model/index.ts';
import type { TrackReport } from '../../../src-main/scoring/index.ts';
import { client } from '../../app/api/client.ts';

export const api = client<typeof routes>('ranking');

export interface TrackProps {
  track: TrackReport;
  /** Undefined when the competition has only the one set. */
  set: CaseSet | undefined;
}
