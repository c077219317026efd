import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { MANAGED_PACKAGES } from '../../agent/index.ts';
import {
  editYamlFile,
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
} from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import type { CaseSet, Track } from '../../model/index.ts';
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
  type NeededClone,
  type PlannedFolder,
} from './plan.ts';
import { SetUpRunner, type SetUpControls } from './set-up-runner.ts';
import { isNew, settle, type Destination, type ImportedItem } from './settle.ts';
import { Staging } from './staging.ts';
import { chooseTrack, type TrackChoice, type TrackNeeds } from './track.ts';

export interface ImportRequest extends ImportOptions, Destination, SetUpControls {
  kind: ImportKind;
  source: string;
}

export interface ImportReport {
  items: ImportedItem[];
  skipped: ImportPlan['skipped'];
  /** The set that the new cases join. Absent if there are none. */
  set?: CaseSet;
  /** On the new cases as a whole. */
  notes?: string[];
  /** What the tasks that clone their source fetch. Absent if there is no such task. */
  clones?: NeededClone[];
}

interface Importer {
  plan: (job: ImportJob) => Promise<ImportPlan>;
  options: (keyof ImportOptions)[];
  /** Unset for an importer that makes no cases. */
  track?: TrackNeeds;
}

const OF_CASES = ['image', 'track', 'set', 'tags', 'prefix'] as const;
const IMPORTERS: Record<ImportKind, Importer> = {
  'apr-comp': {
    plan: planAprComp,
    options: [...OF_CASES, 'repos', 'network'],
    track: { scoring: 'patch-quality', patches: 'lenient', agentSandbox: 'writable' },
  },
  'build-bench': { plan: planBuildBench, options: [...OF_CASES, 'arch'], track: BUILD_BENCH_TRACK },
  debian: {
    plan: planDebian,
    options: [...OF_CASES, 'arch', 'sourceArch', 'withoutPatch', 'id'],
    track: { scoring: 'build-success-rate' },
  },
  patches: { plan: planPatches, options: ['team', 'prefix'] },
  predictions: { plan: planPredictions, options: ['team', 'prefix'] },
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
  repos: 'repos',
  network: 'network',
} as const;

function checkRequest(request: ImportRequest): void {
  for (const [option, flag] of Object.entries(FLAGS) as [keyof ImportOptions, string][]) {
    if (request[option] === undefined || IMPORTERS[request.kind].options.includes(option)) continue;
    throw new InputError(`--${flag} means nothing to \`import ${request.kind}\`.`, 'Leave it out.');
  }
  if (request.tags?.some((tag) => tag.trim() === '')) throw new InputError('A tag is empty.', 'Give it a name.');
  if (request.repos !== undefined && !isFolder(request.repos))
    throw new InputError('There is no such folder.', 'Name the folder that holds the clones.', { file: request.repos });
  if (!existsSync(request.source)) {
    throw new InputError('There is no such file or folder.', 'Name what to import.', { file: request.source });
  }
}

/** `planned` are the folders whose needs are known by now. */
function trackFor({ kind, folder, track }: ImportRequest, planned: readonly PlannedFolder[] = []): TrackChoice | null {
  const [file, needs] = [findRulesFile(folder), IMPORTERS[kind].track];
  // Names the fault in a competition.yaml that cannot be read.
  if (file !== null) readRules(folder);
  if (needs === undefined) return null;
  const text = file === null ? startingRules('New') : readText(file, MAX_YAML_BYTES);
  const packages = new Set([...(needs.agentPackages ?? []), ...planned.flatMap((each) => each.agentPackages ?? [])]);
  const agentPackages = [...packages].filter((name) => !MANAGED_PACKAGES.includes(name));
  return chooseTrack(text, file === null, track, { ...needs, ...(agentPackages.length > 0 && { agentPackages }) });
}

/** Makes the competition if there is none, and the track if it is new. */
function writeRules({ folder }: ImportRequest, choice: TrackChoice | null): void {
  if (findRulesFile(folder) === null) initCompetition(folder);
  const file = findRulesFile(folder);
  if (choice !== null && choice.edits.length > 0 && file !== null) editYamlFile(file, choice.edits);
}

/** Plans an import and, unless it is a dry run, carries it out. It only ever adds folders, and a track that is missing. */
export async function runImport(request: ImportRequest): Promise<ImportReport> {
  checkRequest(request);
  const { folder, dryRun, set = 'public' } = request;
  const track = trackFor(request)?.track;
  const caseTrack = (): Track => {
    if (track === undefined) throw new Error(`${request.kind} makes no cases.`);
    return track;
  };
  const source = resolve(request.source);
  const namesIn = (part: string): string[] =>
    isFolder(folder) ? listFoldersIn(folder, part).map(({ name }) => name) : [];
  const [caseIds, teamIds] = [namesIn('cases'), [...namesIn('entries'), ...namesIn('submissions')]];
  const blobs = new Staging();
  const setUps = new SetUpRunner(folder, blobs, request);
  try {
    const job = { ...request, source, blobs, caseIds, teamIds, caseTrack, setUps };
    const plan = await IMPORTERS[request.kind].plan(job).catch((error: unknown) => {
      const problem = relativeProblem(problemOf(error, dirname(source)), dirname(source));
      throw new InputError(problem.cause, problem.cure, problem);
    });
    const choice = trackFor(request, plan.folders);
    const ready = plan.folders.filter(({ setUp }) => !setUp?.lack);
    const addsCases = ready.some((planned) => planned.team === null && isNew(planned, request));
    const startsCompetition = findRulesFile(folder) === null && ready.length > 0;
    if (!dryRun && (addsCases || startsCompetition)) writeRules(request, choice);
    const items: ImportedItem[] = [];
    const toSetUp = dryRun ? [] : ready.filter((planned) => planned.setUp !== undefined && isNew(planned, request));
    for (const planned of plan.folders) {
      if (toSetUp.includes(planned) && !request.signal?.aborted)
        request.onProgress?.(`Setting up ${planned.case}, ${toSetUp.indexOf(planned) + 1} of ${toSetUp.length}`);
      await plan.attempt(targetOf(planned), async () => void items.push(await settle(planned, request, blobs)));
    }
    const report = { items, skipped: plan.skipped, ...(plan.clones.size > 0 && { clones: [...plan.clones.values()] }) };
    if (choice === null || !items.some(({ team, action }) => team === null && action === 'create')) return report;
    const joins = `New cases join the ${set} set of the track "${choice.track.id}".`;
    return { ...report, set, notes: [joins, ...choice.notes, ...plan.notes] };
  } finally {
    await setUps.close();
    blobs.close();
  }
}
