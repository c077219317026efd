import type { Drift } from '../content/pins.ts';
import type { StageName } from '../vocabulary.ts';

/** Something that the judge is doing now. */
export interface Activity {
  id: number;
  kind: 'image' | 'calibration' | 'attempt' | 'rebuttal';
  case: string;
  team: string | null;
  stage: StageName | null;
  /** Whose slot it holds. Null for work that needs none. */
  engine: string | null;
  /** The last thing it said, such as a line of an image build. */
  detail: string;
  startedAt: string;
  /** The file that its log is growing in, if any. */
  logFile: string | null;
}

export type QueuedJob = Pick<Activity, 'kind' | 'case' | 'team'>;

/** An engine's share of a run. */
export interface EngineLoad {
  name: string;
  slots: number;
  running: number;
  waiting: number;
  /** The first of the jobs that wait. */
  next: QueuedJob[];
}

export interface RunProgress {
  startedAt: string;
  tracks: { id: string; total: number; done: number }[];
  /** A cancelled result leaves the total, and is never counted as done. */
  total: number;
  done: number;
  cancelled: number;
  /** Null until there is something to estimate from. */
  secondsLeft: number | null;
  activities: Activity[];
}

export interface RunSummary {
  /** Teams' patches built now. */
  builds: number;
  /** Teams' patches whose verdicts were reused. */
  reused: number;
  /** Team and case pairs judged now. */
  judged: number;
  cancelled: number;
  /** Runs of an accepted adversarial test on a build. */
  adversarial: number;
  /** Organizer faults that are left, one for each case and cause. */
  faults: { case: string; reason: string; message: string }[];
  voidCases: string[];
  /** What differs from the freeze, and was not judged. */
  drift: Drift[];
  /** Why the run judged nothing, if that needs saying. */
  note?: string;
  seconds: number;
}
