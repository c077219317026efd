import { stringify } from 'yaml';
import { nameKey, problemOf, relativeProblem } from '../../folder/index.ts';
import { describeProblem, InputError } from '../../lib/index.ts';
import {
  fileOf,
  type Architecture,
  type Blobs,
  type CaseSet,
  type CaseSettings,
  type Track,
  type Tree,
  type TreeFile,
} from '../../model/index.ts';
import type { SetUpRunner } from './set-up-runner.ts';

export const IMPORT_KINDS = ['apr-comp', 'build-bench', 'debian', 'patches', 'predictions'] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

export interface ImportOptions {
  /** Replaces the image that the importer would choose. */
  image?: string;
  track?: string;
  arch?: Architecture;
  /** Where the package builds unpatched, for the case's control. */
  sourceArch?: Architecture;
  withoutPatch?: string;
  /** The id of the one case that `debian` makes. */
  id?: string;
  team?: string;
  /** The set that the new cases join; public if unset. */
  set?: CaseSet;
  /** Added to each new case's tags. */
  tags?: string[];
  /** Put before each case's id that the source gives. */
  prefix?: string;
  /** A folder of local clones, for tasks that clone their source. */
  repos?: string;
  /** Lets those tasks' set-ups reach the network. */
  network?: boolean;
}

/** What an importer works with. It reads `source` and writes nothing but blobs. */
export interface ImportJob extends ImportOptions {
  source: string;
  blobs: Blobs;
  /** The ids of the cases that the competition already has. */
  caseIds: string[];
  /** The ids of the teams that it already has. */
  teamIds: string[];
  /** The track for new cases. Throws if the competition has none that suits. */
  caseTrack: () => Track;
  setUps: SetUpRunner;
}

/** A folder of the competition: a case, or one team's patches for one case. */
export interface PlannedFolder {
  case: string;
  team: string | null;
  /** Here a file's `timeRank` is its time in seconds, or 0 for now. */
  tree: Tree;
  notes: string[];
  /** The Debian packages that a managed agent needs to build and test the case. */
  agentPackages?: string[];
  /** Set where the benchmark's set-up must run to make the rest of the folder. A dry run does not run it. */
  setUp?: {
    /** Why it cannot run yet. */
    lack: string | null;
    run: () => Promise<Pick<PlannedFolder, 'tree' | 'notes'>>;
  };
}

/** A repository that set-ups fetch. */
export interface NeededClone {
  source: string;
  /** Where it belongs in the folder of clones. */
  folder: string;
  found: boolean;
  tasks: number;
}

export function targetOf({ case: id, team }: Pick<PlannedFolder, 'case' | 'team'>): string {
  return team === null ? `cases/${id}` : `entries/${team}/patches/${id}`;
}

export class ImportPlan {
  readonly folders: PlannedFolder[] = [];
  readonly skipped: { name: string; reason: string }[] = [];
  /** On the new cases as a whole. */
  readonly notes = new Set<string>();
  readonly clones = new Map<string, NeededClone>();
  private readonly targets = new Set<string>();
  private readonly root: string;

  /** Reasons name their files from `root`. */
  constructor(root: string) {
    this.root = root;
  }

  add(folder: PlannedFolder): void {
    const target = targetOf(folder);
    if (this.targets.has(nameKey(target))) {
      throw new InputError(`Something earlier in the source already becomes ${target}.`, 'Rename one of them.');
    }
    this.targets.add(nameKey(target));
    this.folders.push(folder);
  }

  skip(name: string, reason: string): void {
    this.skipped.push({ name, reason });
  }

  needClone(clone: Omit<NeededClone, 'tasks'>): void {
    this.clones.set(clone.folder, { ...clone, tasks: (this.clones.get(clone.folder)?.tasks ?? 0) + 1 });
  }

  /** One bad task never stops the others. */
  async attempt(name: string, work: () => Promise<void> | void): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.skip(name, describeProblem(relativeProblem(problemOf(error, this.root), this.root)));
    }
  }
}

/** A name that is a folder's on every system. A slash becomes two underscores, as in SWE-bench. */
export function folderName(name: string): string {
  const safe = name
    .normalize('NFC')
    .replace(/[/\\]/g, '__')
    .replace(/[<>:"|?*\p{Cc}]/gu, '-')
    .replace(/^[.\s]+|(?<![.\s])[.\s]+$/g, '')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, '$1_');
  if (safe !== '' && Buffer.byteLength(safe) <= 200) return safe;
  throw new InputError(`"${name.slice(0, 60)}" cannot be a folder's name.`, 'Give it one of 1 to 200 bytes.');
}

export async function copyOf(blobs: Blobs, path: string, file: string): Promise<TreeFile> {
  return { kind: 'file', path, executable: false, ...(await blobs.putFile(file)), timeRank: 0 };
}

export type WrittenCase = Partial<Omit<CaseSettings, 'suite'>> & {
  suite?: string | Partial<NonNullable<CaseSettings['suite']>>;
};

export function caseIdOf({ prefix = '' }: ImportOptions, name: string): string {
  return folderName(prefix + name);
}

/** A new case's case.yaml, with the track, the set and the tags that the organizer chose. */
export function caseFile(job: ImportJob, { title, tags = [], ...rest }: WrittenCase): TreeFile {
  const settings: WrittenCase = {
    track: job.caseTrack().id,
    title,
    tags: [...new Set([...tags, ...(job.tags ?? [])])],
    ...(job.set === 'hidden' && { set: job.set }),
    ...rest,
  };
  return fileOf(job.blobs, 'case.yaml', stringify(settings, { lineWidth: 0, blockQuote: 'literal' }));
}

/** The image of a case: the one that the organizer named, else Debian's packages. */
export function imageOf({ image }: ImportOptions, packages: string[]): WrittenCase {
  return image === undefined ? { packages } : { image };
}
