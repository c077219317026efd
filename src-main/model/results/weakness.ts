import type { Hash } from '../../lib/index.ts';
import type { SetAsideTest } from '../facts/calibration.ts';
import type { TrialFacts } from '../facts/trial.ts';
import type { Qualification } from './qualification.ts';

/** How much of a limit the reference needs, in the unit that the limit's name gives. */
export interface LimitUse {
  name: string;
  needed: number;
  limit: number;
}

export interface WeaknessEvidence {
  setAside?: SetAsideTest[];
  /** The reference's results in each try, which show how it failed the tests that are set aside. */
  tries?: TrialFacts['suites'][];
  limitUse?: LimitUse;
  qualification?: Qualification;
  log?: { title: string; blob: Hash };
}

/** Something that makes a case's verdicts less sure. The ranking is provisional until it is accepted or mended. */
export interface Weakness {
  /** A row of the table in calibration/health/weaknesses.ts. */
  kind: string;
  /** The same for every weakness of its kind, so it may be published. */
  title: string;
  /** Names this very weakness of this version of the case. An acceptance belongs to the key. */
  key: Hash;
  /** May name private tests. */
  message: string;
  evidence: WeaknessEvidence;
}
