import type { Problem } from '../../lib/index.ts';
import type { RunProgress, Scoring } from '../../model/index.ts';

export interface SessionState {
  host: 'desktop' | 'browser';
  competition: { name: string; folder: string; tracks: { id: string; scoring: Scoring }[] } | null;
}

/** What the main process tells every open page. */
export type ConsoleEvent =
  | { kind: 'changed'; state: SessionState }
  | { kind: 'progress'; progress: RunProgress | null }
  | { kind: 'finished'; message: string; seconds: number }
  | { kind: 'problem'; problem: Problem }
  /** An item of the native menu was chosen. */
  | { kind: 'command'; id: string };
