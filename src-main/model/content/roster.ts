import type { Hash, Problem } from '../../lib/index.ts';
import type { Architecture } from '../architecture.ts';
import type { Usage } from '../facts/usage.ts';
import type { CaseSettings } from '../settings/case.ts';
import type { Rules } from '../settings/competition.ts';
import type { EntrySettings } from '../settings/entry.ts';
import type { Test } from '../test-kinds/table.ts';
import type { CaseSet, SuiteName } from '../vocabulary.ts';
import type { Tree, TreeFile, TreeRef } from './tree.ts';

export interface TestSet {
  /** In natural name order. A name has no extension and is unique in its set. */
  tests: Test[];
  /** Every other file: the `suite` command's tests, or data for the scripts. Never a `.out` file. */
  files: TreeFile[];
}

/** A case as it stood when it was read. Jobs read this and never the folder. */
export interface CaseVersion {
  id: string;
  /** Covers all that can change a verdict; not the title, description, tags, set or file times. */
  hash: Hash;
  settings: CaseSettings;
  /** Without `.git`. */
  source: TreeRef;
  /** The rest of the case's folder: its Dockerfile, checker, validator and whatever they use. */
  extras: TreeRef;
  reference: Hash | null;
  failureLog: { blob: Hash; gzipped: boolean } | null;
  /** Each is the blob of a `TestSet`. Null for the private one means that it is withheld, as in a kit. */
  tests: { public: Hash; private: Hash | null };
  /** `mismatch` is an organizer fault; `changed` names the paths. */
  seal: { status: 'unsealed' | 'intact' | 'mismatch'; changed: string[] };
  warnings: Problem[];
}

/** A case that could not be read. Its track and set are given where case.yaml still shows them. */
export interface BrokenCase {
  id: string;
  track: string | null;
  set: CaseSet;
  problem: Problem;
}

export type CasePlace = Pick<BrokenCase, 'id' | 'track'>;

export function isBroken(subject: CaseVersion | BrokenCase): subject is BrokenCase {
  return 'problem' in subject;
}

export interface OfferedPatch {
  /** Patchcourt made it from an agent's work tree, so its paths are exact. */
  fromWorktree?: boolean;
  name: string;
  /** The bytes as submitted. */
  blob: Hash;
}

/** What a team offers. A broken entry is `invalid-output` on every case of its tracks. */
export type Submission =
  /** `cases` holds every diff of each case, in natural name order. */
  | { kind: 'patches'; cases: { case: string; patches: OfferedPatch[]; problem: Problem | null }[] }
  | { kind: 'agent'; files: TreeRef; version: Hash }
  | { kind: 'broken'; problem: Problem };

export interface EntryVersion {
  team: string;
  hash: Hash;
  settings: EntrySettings;
  /** The tracks that it enters, resolved. */
  tracks: string[];
  submission: Submission;
  warnings: Problem[];
}

/** What a team's tool used when it made its ready-made patches for a case, as the organizer measured it. */
export interface ImportedUsage {
  team: string;
  case: string;
  usage: Usage;
}

/** Everything that is judged, by hash. Plain JSON, so that a freeze can keep it. Lists are in natural order. */
export interface Roster {
  rules: Rules;
  cases: CaseVersion[];
  brokenCases: BrokenCase[];
  entries: EntryVersion[];
  usage?: ImportedUsage[];
  /** Set when only a part of the folder was read. Such a roster is never ranked or frozen. */
  unreadCases?: CasePlace[];
}

export type TestSets = Record<SuiteName, TestSet | null>;

/** One .deb of a dependency lock. `arch` is in Debian's spelling, and may be `all`. */
export interface LockedPackage {
  package: string;
  version: string;
  arch: string;
  filename: string;
  sha256: Hash;
}

/** The exact packages of a whole root file system. */
export interface DependencyLock {
  /** Sorted by name. */
  packages: LockedPackage[];
  arch: Architecture;
  /** Such as focal. It says where in an archive to look, and nothing about the image. */
  series: string | null;
}

/** Where an image comes from. */
export type ImageSource =
  | { kind: 'image'; name: string }
  /** Without a `release` of Debian, the usual one for the architecture. */
  | { kind: 'packages'; packages: string[]; release?: string }
  /** A copy of the emulated image whose id is `base`, with native compilers. */
  | { kind: 'native-compilers'; base: string }
  | { kind: 'lock'; lock: DependencyLock }
  /** `alias` stands for it in a registry, where the Dockerfile names images by ids that hold on one engine only. */
  | { kind: 'dockerfile'; dockerfile: string; context: Tree; alias?: string };
