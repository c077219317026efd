import type {
  AdversarialResult,
  Blobs,
  Calibration,
  CaseVersion,
  PatchFacts,
  Track,
  WeaknessEvidence,
} from '../../model/index.ts';

export interface CaseUnderReview {
  blobs: Blobs;
  version: CaseVersion;
  track: Track;
  calibration: Calibration | null;
  /** The competition is frozen, and its final ranks this case. */
  isInFinal: boolean;
  /** Some team has a verdict on it. */
  hasVerdicts: boolean;
  /** The patches of the results that count. */
  patches: readonly PatchFacts[];
  /** The failures of accepted adversarial tests that `isKillInDoubt` picks. */
  killsInDoubt?: readonly AdversarialResult[];
  /** What a check after the freeze found, if it disagreed with the pins and the last check does not. */
  strayCheck: Calibration | null;
}

export interface Found extends WeaknessEvidence {
  /** What an acceptance covers besides the kind and the case's version. It must hold nothing that a rerun changes. */
  subject: unknown;
  message: string;
}

export interface WeaknessKind {
  title: string;
  /** When a case has this weakness, for docs/codes.md. */
  when: string;
  /** What it means for the teams, and how to mend it. */
  advice: string;
  /** It makes the case void, so the case's other weaknesses do not matter. */
  voids?: true;
  find: (subject: CaseUnderReview) => Found[];
}
