import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isFrozen, type Competition } from '../../competition/index.ts';
import { withFreezeLock } from '../../store/index.ts';
import {
  checkEntryWouldCount,
  findChild,
  findDifference,
  findRulesFile,
  findTrackId,
  initCompetition,
  isFolder,
  listFoldersIn,
  parseRules,
  problemOf,
  readRules,
  relativeProblem,
  startingRules,
  writeFolder,
} from '../../folder/index.ts';
import { InputError, suggest } from '../../lib/index.ts';
import type { Blobs, Rules } from '../../model/index.ts';
import { planAprComp } from './apr-comp/plan-benchmark.ts';
import { planBuildBench } from './build-bench/plan-cases.ts';
import { planDebian } from './debian/plan-package.ts';
import { planPatches } from './entries/plan-patches.ts';
import { planPredictions } from './entries/plan-predictions.ts';
import {
  targetOf,
  type ImportJob,
  type ImportKind,
  type ImportOptions,
  type ImportPlan,
  type PlannedFolder,
} from './plan.ts';
import { Staging } from './staging.ts';

export interface ImportRequest extends ImportOptions {
  kind: ImportKind;
  source: string;
  /** The competition's folder, which is made if need be. */
  folder: string;
  /** Only say what would be done. */
  dryRun: boolean;
  frozen?: boolean;
}

interface ImportedItem {
  target: string;
  case: string;
  team: string | null;
  /** `kept` is a folder that is there already and differs: it is never overwritten. */
  action: 'create' | 'unchanged' | 'kept';
  files: number;
  notes: string[];
}

export interface ImportReport {
  items: ImportedItem[];
  skipped: ImportPlan['skipped'];
}

const IMPORTERS: Record<
  ImportKind,
  { plan: (job: ImportJob) => Promise<ImportPlan>; options: (keyof ImportOptions)[] }
> = {
  'apr-comp': { plan: planAprComp, options: ['image', 'track'] },
  'build-bench': { plan: planBuildBench, options: ['image', 'track', 'arch'] },
  debian: { plan: planDebian, options: ['image', 'track', 'arch', 'withoutPatch', 'id'] },
  patches: { plan: planPatches, options: ['team'] },
  predictions: { plan: planPredictions, options: ['team'] },
};
const FLAGS = {
  image: 'image',
  track: 'track',
  arch: 'arch',
  withoutPatch: 'without-patch',
  id: 'id',
  team: 'team',
} as const;

const FROZEN_NOTE = 'The cases are frozen. This one counts only after an amendment.';

function checkRequest(request: ImportRequest): void {
  for (const [option, flag] of Object.entries(FLAGS) as [keyof ImportOptions, string][]) {
    if (request[option] === undefined || IMPORTERS[request.kind].options.includes(option)) continue;
    throw new InputError(`--${flag} means nothing to \`import ${request.kind}\`.`, 'Leave it out.');
  }
  if (!existsSync(request.source)) {
    throw new InputError('There is no such file or folder.', 'Name what to import.', { file: request.source });
  }
}

function chooseTrack({ kind, track }: ImportRequest, rules: Rules): string {
  const scoring = kind === 'apr-comp' ? 'patch-quality' : 'build-success-rate';
  const id =
    track === undefined ? rules.tracks.find((each) => each.scoring === scoring)?.id : findTrackId(rules, track);
  if (typeof id === 'string') return id;
  const place = { file: 'competition.yaml' };
  if (track === undefined)
    throw new InputError(`No track is scored by ${scoring}.`, 'Add one, or choose a track.', place);
  throw new InputError(
    `There is no track "${track}".`,
    suggest(
      track,
      rules.tracks.map((each) => each.id),
    ),
    place,
  );
}

/** Follows the spelling of the folders that are there, so that no rival such as `Cases` beside `cases` is made. */
function locate(root: string, target: string): string {
  return target.split('/').reduce((parent, name) => {
    const exact = join(parent, name);
    return existsSync(exact) || !isFolder(parent) ? exact : (findChild(parent, name)?.path ?? exact);
  }, root);
}

async function settle(planned: PlannedFolder, request: ImportRequest, blobs: Blobs): Promise<ImportedItem> {
  const { folder, dryRun, frozen = false } = request;
  const { tree, notes, ...names } = planned;
  const target = targetOf(planned);
  const path = locate(resolve(folder), target);
  const item = { ...names, target, files: tree.filter(({ kind }) => kind !== 'folder').length };
  if (existsSync(path)) {
    const differing = await findDifference(path, tree, blobs);
    if (differing === null) return { ...item, action: 'unchanged', notes };
    return {
      ...item,
      action: 'kept',
      notes: [`Its ${differing} differs from the import's. Delete the folder to import it afresh.`],
    };
  }
  if (planned.team !== null) checkEntryWouldCount(folder, planned.team, frozen);
  const entry = dirname(dirname(path));
  if (planned.team !== null && isFolder(entry) && findChild(entry, 'agent', 'agent-submission.zip') !== null) {
    throw new InputError(
      'This team has an agent, and an entry cannot hold patches too.',
      'Import them as another team.',
    );
  }
  if (!dryRun) await writeFolder(path, tree, blobs);
  return { ...item, action: 'create', notes: frozen ? [FROZEN_NOTE, ...notes] : notes };
}

/** Plans an import and, unless it is a dry run, carries it out. It only ever adds folders. */
export async function runImport(request: ImportRequest): Promise<ImportReport> {
  checkRequest(request);
  const { folder, dryRun } = request;
  const isNew = findRulesFile(folder) === null;
  const rules = isNew ? parseRules(startingRules('New')) : readRules(folder);
  const source = resolve(request.source);
  const caseIds = isFolder(folder) ? listFoldersIn(folder, 'cases').map(({ name }) => name) : [];
  const blobs = new Staging();
  try {
    const job = { ...request, source, blobs, caseIds, caseTrack: () => chooseTrack(request, rules) };
    const plan = await IMPORTERS[request.kind].plan(job).catch((error: unknown) => {
      const problem = relativeProblem(problemOf(error, dirname(source)), dirname(source));
      throw new InputError(problem.cause, problem.cure, problem);
    });
    if (isNew && !dryRun && plan.folders.length > 0) initCompetition(folder);
    const items: ImportedItem[] = [];
    for (const planned of plan.folders) {
      await plan.attempt(targetOf(planned), async () => void items.push(await settle(planned, request, blobs)));
    }
    return { items, skipped: plan.skipped };
  } finally {
    blobs.close();
  }
}

export function writesEntries({ kind, dryRun }: Pick<ImportRequest, 'kind' | 'dryRun'>): boolean {
  return !dryRun && (kind === 'patches' || kind === 'predictions');
}

/** Imports into an open competition. Entries are written wholly before a freeze, or are refused. */
export function importInto(
  { folder, store }: Competition,
  request: Omit<ImportRequest, 'folder' | 'frozen'>,
): Promise<ImportReport> {
  const work = (): Promise<ImportReport> => runImport({ ...request, folder, frozen: isFrozen(store) });
  return writesEntries(request) ? withFreezeLock(store.folder, 'intake', {}, work) : work();
}
