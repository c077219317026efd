import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isFrozen, type Competition } from '../../competition/index.ts';
import { withFreezeLock } from '../../store/index.ts';
import {
  checkEntryWouldCount,
  editYamlText,
  findChild,
  findDifference,
  findRulesFile,
  initCompetition,
  isFolder,
  listFoldersIn,
  MAX_YAML_BYTES,
  problemOf,
  readRules,
  readText,
  relativeProblem,
  startingRules,
  writeFolder,
} from '../../folder/index.ts';
import { InputError, writeAtomically } from '../../lib/index.ts';
import type { Blobs, CaseSet, Track } from '../../model/index.ts';
import { planAprComp } from './apr-comp/plan-benchmark.ts';
import { planBuildBench } from './build-bench/plan-cases.ts';
import { BUILD_BENCH_TRACK } from './build-bench/platform.ts';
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
import { chooseTrack, type TrackChoice, type TrackNeeds } from './track.ts';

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
  /** The set that the new cases join. Absent if there are none. */
  set?: CaseSet;
  /** On the new cases as a whole. */
  notes?: string[];
}

interface Importer {
  plan: (job: ImportJob) => Promise<ImportPlan>;
  options: (keyof ImportOptions)[];
  /** Unset for an importer that makes no cases. */
  track?: TrackNeeds;
}

const OF_CASES = ['image', 'track', 'set', 'tags', 'prefix'] as const;
const IMPORTERS: Record<ImportKind, Importer> = {
  'apr-comp': { plan: planAprComp, options: [...OF_CASES], track: { scoring: 'patch-quality', patches: 'lenient' } },
  'build-bench': { plan: planBuildBench, options: [...OF_CASES, 'arch'], track: BUILD_BENCH_TRACK },
  debian: {
    plan: planDebian,
    options: [...OF_CASES, 'arch', 'sourceArch', 'withoutPatch', 'id'],
    track: { scoring: 'build-success-rate' },
  },
  patches: { plan: planPatches, options: ['team'] },
  predictions: { plan: planPredictions, options: ['team'] },
};
const FLAGS = {
  image: 'image',
  track: 'track',
  arch: 'arch',
  sourceArch: 'source-arch',
  withoutPatch: 'without-patch',
  id: 'id',
  team: 'team',
  set: 'set',
  tags: 'tag',
  prefix: 'prefix',
} as const;

const FROZEN_NOTE = 'The cases are frozen. This one counts only after an amendment.';

function checkRequest(request: ImportRequest): void {
  for (const [option, flag] of Object.entries(FLAGS) as [keyof ImportOptions, string][]) {
    if (request[option] === undefined || IMPORTERS[request.kind].options.includes(option)) continue;
    throw new InputError(`--${flag} means nothing to \`import ${request.kind}\`.`, 'Leave it out.');
  }
  if (request.tags?.some((tag) => tag.trim() === '')) throw new InputError('A tag is empty.', 'Give it a name.');
  if (!existsSync(request.source)) {
    throw new InputError('There is no such file or folder.', 'Name what to import.', { file: request.source });
  }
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

function trackFor({ kind, folder, track }: ImportRequest): TrackChoice | null {
  const [file, needs] = [findRulesFile(folder), IMPORTERS[kind].track];
  // Names the fault in a competition.yaml that cannot be read.
  if (file !== null) readRules(folder);
  if (needs === undefined) return null;
  const text = file === null ? startingRules('New') : readText(file, MAX_YAML_BYTES);
  return chooseTrack(text, file === null, track, needs);
}

/** Makes the competition if there is none, and the track if it is new. */
function writeRules({ folder }: ImportRequest, choice: TrackChoice | null): void {
  if (findRulesFile(folder) === null) initCompetition(folder);
  const file = findRulesFile(folder);
  if (choice !== null && choice.edits.length > 0 && file !== null)
    writeAtomically(file, editYamlText(readText(file, MAX_YAML_BYTES), choice.edits));
}

/** Plans an import and, unless it is a dry run, carries it out. It only ever adds folders, and a track that is missing. */
export async function runImport(request: ImportRequest): Promise<ImportReport> {
  checkRequest(request);
  const { folder, dryRun, set = 'public' } = request;
  const choice = trackFor(request);
  const caseTrack = (): Track => {
    if (choice === null) throw new Error(`${request.kind} makes no cases.`);
    return choice.track;
  };
  const source = resolve(request.source);
  const caseIds = isFolder(folder) ? listFoldersIn(folder, 'cases').map(({ name }) => name) : [];
  const blobs = new Staging();
  try {
    const job = { ...request, source, blobs, caseIds, caseTrack };
    const plan = await IMPORTERS[request.kind].plan(job).catch((error: unknown) => {
      const problem = relativeProblem(problemOf(error, dirname(source)), dirname(source));
      throw new InputError(problem.cause, problem.cure, problem);
    });
    const isNew = (planned: PlannedFolder): boolean => !existsSync(locate(resolve(folder), targetOf(planned)));
    const addsCases = plan.folders.some((planned) => planned.team === null && isNew(planned));
    const startsCompetition = findRulesFile(folder) === null && plan.folders.length > 0;
    if (!dryRun && (addsCases || startsCompetition)) writeRules(request, choice);
    const items: ImportedItem[] = [];
    for (const planned of plan.folders) {
      await plan.attempt(targetOf(planned), async () => void items.push(await settle(planned, request, blobs)));
    }
    if (choice === null || !addsCases) return { items, skipped: plan.skipped };
    const joins = `New cases join the ${set} set of the track "${choice.track.id}".`;
    return { items, skipped: plan.skipped, set, notes: [joins, ...choice.notes] };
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
