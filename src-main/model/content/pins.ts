import type { Hash } from '../../lib/index.ts';
import type { Calibration } from '../facts/calibration.ts';
import type { RunnerKind } from '../vocabulary.ts';
import type { Roster } from './roster.ts';

export interface PinnedImage {
  /** The hash of what was asked for: a name, packages or a Dockerfile, and the architecture. */
  request: Hash;
  name: string;
  id: string;
}

export interface Evaluator {
  version: string;
  /** The hash of the protocol and audit numbers: equal ones give equal verdicts. */
  protocol: Hash;
}

/** A copy of a case's calibration, so that no later check can change it. */
export interface PinnedCalibration {
  case: string;
  key: Hash;
  calibration: Calibration;
}

/** What a freeze fixes. */
export interface Pins {
  roster: Roster;
  runner: RunnerKind;
  images: PinnedImage[];
  evaluator: Evaluator;
  /** Absent in a final that protocol 1 froze. */
  calibrations?: PinnedCalibration[];
}

/** One way in which the present differs from the pins. */
export interface Drift {
  kind: 'case' | 'entry' | 'rules' | 'image' | 'evaluator' | 'calibration';
  id: string;
  change: 'added' | 'removed' | 'changed';
}

export function describeDrift({ kind, id, change }: Drift): string {
  if (kind === 'calibration') return `The calibration of ${id} was ${change}.`;
  return kind === 'rules' ? 'The rules were changed.' : `The ${kind} ${id} was ${change}.`;
}
