import { dirname } from 'node:path';
import { z } from 'zod';
import { isFolder, MAX_PATCH_BYTES, PATCH_EXTENSION, readJsonFile } from '../../../folder/index.ts';
import { decodeText, InputError } from '../../../lib/index.ts';
import { fileOf, type Blobs, type Tree } from '../../../model/index.ts';
import { underFolder } from '../../../sandbox/index.ts';
import { planOffers, type Offer } from '../entries/offers.ts';
import { caseIdOf, ImportPlan, type ImportJob, type PlannedFolder, type WrittenCase } from '../plan.ts';
import { findInside } from '../source-files.ts';
import { subtree } from '../tarball.ts';
import { taskCaseFile, toolchainOf } from './case-file.ts';
import { asCloned } from './cloned/cloned-task.ts';
import { planCloned } from './cloned/plan-cloned.ts';
import { CORRECT_FOLDER, correctProgramsOf } from './correct-programs.ts';
import { inMavenLayout } from './java.ts';
import { recipeOf } from './recipes.ts';
import { referenceOf } from './reference.ts';
import { readTask, readTaskFolder, sourceOf, taskSchema, type Task, type TaskFolder } from './task.ts';

const CORRECT_NOTE =
  "As in the benchmark, tools are shown other students' correct programs. To withhold them, remove correct_folder from each case.yaml.";

async function planCase(id: string, found: Task, job: ImportJob): Promise<PlannedFolder> {
  const task = inMavenLayout(found);
  const { blobs } = job;
  const { settings, tests, moved, notes } = await recipeOf(task, job);
  if (tests.length === 0)
    throw new InputError(`No test of it was found. ${notes.join(' ')}`.trim(), 'Fetch the benchmark again, whole.');
  const source = sourceOf(task, moved, blobs);
  const reference = referenceOf(task, source, blobs);
  if (reference === null) notes.push('It has no fix that applies, so it gets no reference.');
  for (const suite of ['public', 'private'])
    if (subtree(tests, suite).length === 0) notes.push(`It has no ${suite} tests.`);
  const correct = await correctProgramsOf(task, blobs);
  const ofTools: WrittenCase = correct.length === 0 ? {} : { meta_data: { correct_folder: CORRECT_FOLDER } };
  const tree: Tree = [
    taskCaseFile(job, task, [task.source_file], { ...settings, ...ofTools }),
    ...underFolder(CORRECT_FOLDER, correct),
    ...underFolder('source', source),
    ...underFolder('tests', tests),
    ...(reference === null ? [] : [fileOf(blobs, 'reference.diff', reference)]),
  ];
  return { case: id, team: null, tree, notes, agentPackages: toolchainOf(settings) };
}

/** The files that the competition's tools left in `patches/TOOL/`. A log there must not be judged as an invalid patch. */
function offersOf(id: string, task: TaskFolder, plan: ImportPlan, blobs: Blobs): Offer[] {
  return subtree(task.folder, 'patches').flatMap((entry) => {
    const [team = '', ...rest] = entry.path.split('/');
    const name = rest.join('-');
    if (entry.kind === 'folder') return [];
    if (entry.kind === 'file' && name !== '') {
      if (PATCH_EXTENSION.test(name)) return [{ team, case: id, file: { ...entry, path: name } }];
      const hasHunk = entry.bytes <= MAX_PATCH_BYTES && /^@@ -\d/m.test(decodeText(blobs.read(entry.blob)));
      if (hasHunk) return [{ team, case: id, file: { ...entry, path: `${name}.diff` } }];
    }
    plan.skip(`${task.subject}/${task.bug_id}/patches/${entry.path}`, "It is not a diff in a tool's folder.");
    return [];
  });
}

export async function planAprComp(job: ImportJob): Promise<ImportPlan> {
  const root = isFolder(job.source) ? job.source : dirname(job.source);
  const file = root === job.source ? findInside(root, 'meta-data.json') : job.source;
  if (file === null) {
    throw new InputError('There is no meta-data.json here.', "Name the benchmark's top folder.", { file: root });
  }
  const rows = readJsonFile(file, z.array(z.unknown()).min(1).max(100_000));
  const plan = new ImportPlan(root);
  const offers: Offer[] = [];
  for (const [index, row] of rows.entries()) {
    const named = taskSchema.safeParse(row).data;
    await plan.attempt(named === undefined ? `task ${index + 1}` : `${named.subject}/${named.bug_id}`, async () => {
      const task = await readTaskFolder(root, row, file, job.blobs);
      const id = caseIdOf(job, `${task.subject}-${task.bug_id}`);
      const cloned = asCloned(task, file, job.blobs);
      const planned = cloned
        ? planCloned(id, cloned, job, plan)
        : await planCase(id, await readTask(task, job.blobs), job);
      plan.add(planned);
      if (subtree(planned.tree, CORRECT_FOLDER).length > 0) plan.notes.add(CORRECT_NOTE);
      if (!planned.setUp?.lack) offers.push(...offersOf(id, task, plan, job.blobs));
    });
  }
  await planOffers(
    plan,
    offers,
    plan.folders.map((folder) => folder.case),
  );
  return plan;
}
