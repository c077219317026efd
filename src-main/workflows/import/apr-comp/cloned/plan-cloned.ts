import { fileOf, type Tree } from '../../../../model/index.ts';
import { underFolder } from '../../../../sandbox/index.ts';
import type { ImportJob, ImportPlan, PlannedFolder, WrittenCase } from '../../plan.ts';
import { subtree } from '../../tarball.ts';
import { taskCaseFile, toolchainOf } from '../case-file.ts';
import { textOf, type ClonedTask } from './cloned-task.ts';
import { clonesOf, type Clone } from './clones.ts';
import { environmentOf } from './environment.ts';
import { clonedRecipe } from './recipe.ts';
import { runSetUp } from './set-up.ts';
import { splitFix } from './split-fix.ts';

/** What the organizer must still give before the set-up can run, if anything. */
function lackOf(task: ClonedTask, clones: readonly Clone[], { network, image }: ImportJob): string | null {
  const missing = clones.filter(({ path }) => path === null).map(({ folder }) => folder);
  const lacks = [
    ...(missing.length > 0 ? [`${missing.join(' and ')} in the folder of clones`] : []),
    ...(task.usesMaven && image === undefined ? ["an image made from the benchmark's Dockerfile"] : []),
  ];
  return network || lacks.length === 0 ? null : `Its set-up needs the network, or else ${lacks.join(', and ')}.`;
}

/** The reversed files are the newest, which would show where the fault is. Only Make needs files' times. */
function withoutTimes(tree: Tree): Tree {
  return tree.map((entry) => ({ ...entry, timeRank: 0 }));
}

/** All that the benchmark's folder shows is planned at once. The source and the reference wait for the set-up. */
export function planCloned(id: string, task: ClonedTask, job: ImportJob, plan: ImportPlan): PlannedFolder {
  const { blobs, network = false } = job;
  const clones = clonesOf(task, job.repos);
  const environment = environmentOf(task, job);
  const recipe = clonedRecipe(task);
  const settings: WrittenCase = { ...environment.settings, ...recipe.settings };
  const tree = [
    taskCaseFile(job, task, task.source_file_list, settings),
    ...environment.files,
    ...underFolder('source', recipe.scripts),
    ...underFolder('tests', recipe.tests),
  ];
  const run = async (): Promise<Pick<PlannedFolder, 'tree' | 'notes'>> => {
    const made = await runSetUp(job.setUps, { task, environment, clones, network, logFile: job.setUps.logFileOf(id) });
    const { source, reference, notes } = splitFix(task, subtree(made, 'source'), subtree(made, 'fixed'));
    const status = textOf(made, 'status', blobs).trim();
    if (status !== '') notes.push(`Its setup_subject exited with status ${status}, but the source builds.`);
    const rest = [
      ...underFolder('source', task.usesMaven ? withoutTimes(source) : source),
      ...made.filter(({ path }) => path.startsWith('dependencies/')),
      fileOf(blobs, 'reference.diff', reference),
    ];
    return { tree: rest, notes };
  };
  for (const { source, folder, path } of clones) plan.needClone({ source, folder, found: path !== null });
  const notes = subtree(recipe.tests, 'private').length === 0 ? ['It has no private tests.'] : [];
  return {
    case: id,
    team: null,
    tree,
    notes,
    agentPackages: toolchainOf(settings),
    setUp: { lack: lackOf(task, clones, job), run },
  };
}
