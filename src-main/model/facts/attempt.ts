import type { Hash } from '../../lib/index.ts';
import type { TreeRef } from '../content/tree.ts';
import type { BuildOutline } from '../results/evidence.ts';
import type { StageName, SuiteName } from '../vocabulary.ts';
import type { BuildFacts, EarlierTry, Failure, RunEnvironment, SuiteFacts } from './trial.ts';
import type { Usage } from './usage.ts';

// This folder holds what was observed, and never what it earns: labels, outcomes and ranks are derived in scoring/.

export interface Finding {
  rule: string;
  /** The rule's own severity. A track's settings are laid over it when scoring. */
  severity: 'review' | 'reject';
  /** Null for evidence from running. */
  path: string | null;
  line: number | null;
  /** Which side of the diff the line number belongs to. */
  side: 'old' | 'new';
  message: string;
  /** Set if the same change can earn the finding again on new evidence. A clearing covers only those that it saw. */
  occasions?: string[];
}

export interface StageRecord {
  name: StageName;
  status: 'passed' | 'failed' | 'skipped';
  startedAt: string;
  seconds: number;
  failure: Failure | null;
  log: Hash | null;
}

export interface AppliedPatch {
  /** Names the change by its content: decisions belong to this. */
  change: Hash;
  tree: TreeRef;
  /** The change that was really applied, as a clean unified diff. */
  diff: Hash;
  linesAdded: number;
  linesRemoved: number;
  filesChanged: number;
}

export interface PatchFacts {
  name: string;
  /** The bytes as submitted. */
  submitted: Hash;
  /** Patchcourt made it from an agent's work tree, so its paths are exact. */
  fromWorktree?: boolean;
  /** What was mended. */
  notes: string[];
  /** It cannot be read, does not apply or touches a forbidden path. Such a patch is never built. */
  refusal: Failure | null;
  applied: AppliedPatch | null;
  /** An earlier patch of this attempt that gives the same tree; the two count once. */
  duplicateOf: string | null;
  /** A patch that the audit rejects is still built, so that an organizer who overrules it sees the effect first. */
  findings: Finding[];
  /** Names the tree, recipe, image and limits; adversarial results hang on it. */
  buildKey: Hash | null;
  build: BuildFacts | null;
  /** Null if the suite was not run: an earlier step failed, or the private tests are withheld. */
  suites: Record<SuiteName, SuiteFacts | null>;
  reused: boolean;
  /** Seconds into the agent's run at which it had written this patch. */
  writtenAtSeconds: number | null;
  /** Set if it passed everything on a case with no reference and no control. The other teams' builds then stand in. */
  outline?: BuildOutline;
  /** Its last build ended as an emulator's crash does, and no reference has shown the emulator to be sound. */
  mayBeEmulator?: true;
  /** The tries before the try that `build` and `suites` describe. */
  tries?: EarlierTry[];
}

/** What went wrong apart from any one patch. */
export interface AttemptFailure extends Failure {
  /**
   * `organizer-fault` and `cancelled` decide the outcome whatever the patches did. `agent-failure` and
   * `invalid-output` decide it on a build track, and on a patch-quality track only when there is no patch.
   */
  kind: 'organizer-fault' | 'cancelled' | 'agent-failure' | 'invalid-output';
}

export interface AttemptFacts {
  /** All seven, in order. */
  stages: StageRecord[];
  mishap: AttemptFailure | null;
  /** The patches that are not empty. With no patch and no mishap, the entry offered no fix. */
  patches: PatchFacts[];
  notes: string[];
  usage: Usage;
  /** The blob of the agent's exchanges with the model. */
  transcript: Hash | null;
  /** The blob of a `KeptFiles`, for an agent in a writable sandbox. */
  keptFiles?: Hash;
  venue: RunEnvironment | null;
  /** The `PROTOCOL` that judged it, which the store adds. Protocol 1 left it out. */
  protocol?: number;
  /** Names the part of the cache that holds a staged rerun's work. The attempts that follow an applied one inherit it. */
  cacheScope?: string;
  /** Every try that this attempt made and then repeated, of any stage. */
  tries?: EarlierTry[];
}

/**
 * Only an `official` attempt counts of itself; a `staged` one counts once it is applied. `validation` is a smoke test, or
 * the judging of a version that is not its team's final one. It tells the team how the version does, and moves no rank.
 */
export type Purpose = 'official' | 'staged' | 'dry-run' | 'recheck' | 'validation';

/** One team on one case. It never changes. */
export interface Attempt {
  id: number;
  track: string;
  team: string;
  case: string;
  purpose: Purpose;
  caseVersion: Hash;
  entryVersion: Hash;
  /** All that the folder contributes; when it differs from the folder's now, the attempt is stale. */
  inputs: Hash;
  /** All that the engine contributes: the runner, the image and what the reference showed. */
  environment: Hash | null;
  finishedAt: string;
  facts: AttemptFacts;
}
