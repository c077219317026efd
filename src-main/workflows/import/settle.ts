import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { checkEntryWouldCount, findChild, findDifference, isFolder, writeFolder } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import type { Blobs, Tree } from '../../model/index.ts';
import { compareWithEarlier } from './entries/earlier-patches.ts';
import { targetOf, type PlannedFolder } from './plan.ts';
import { whyKept } from './why-kept.ts';

export interface Destination {
  /** The competition's folder, which is made if need be. */
  folder: string;
  /** Only say what would be done. */
  dryRun: boolean;
  frozen?: boolean;
}

export interface ImportedItem {
  target: string;
  case: string;
  team: string | null;
  /**
   * `kept` is a folder that is there already and differs: it is never overwritten. `waiting` is a case whose set-up
   * lacks something, which its note names.
   */
  action: 'create' | 'unchanged' | 'kept' | 'waiting';
  files: number;
  notes: string[];
}

const FROZEN_NOTE = 'The cases are frozen. This one counts only after an amendment.';

const SET_UP_NOTE = 'Its set-up will run in a container, and add the source and the reference.';

/** Follows the spelling of the folders that are there, so that no rival such as `Cases` beside `cases` is made. */
function locate(root: string, target: string): string {
  return target.split('/').reduce((parent, name) => {
    const exact = join(parent, name);
    return existsSync(exact) || !isFolder(parent) ? exact : (findChild(parent, name)?.path ?? exact);
  }, root);
}

export function isNew(planned: PlannedFolder, { folder }: Destination): boolean {
  return !existsSync(locate(resolve(folder), targetOf(planned)));
}

function countFiles(tree: Tree): number {
  return tree.filter(({ kind }) => kind !== 'folder').length;
}

/** Writes a planned folder unless it is there already, and says what became of it. */
export async function settle(planned: PlannedFolder, request: Destination, blobs: Blobs): Promise<ImportedItem> {
  const { folder, dryRun, frozen = false } = request;
  const { tree, notes, setUp } = planned;
  const target = targetOf(planned);
  const path = locate(resolve(folder), target);
  const item = { case: planned.case, team: planned.team, target, files: countFiles(tree) };
  const earlier = planned.team === null ? null : compareWithEarlier(dirname(path), planned);
  if (earlier !== null) return { ...item, ...earlier };
  if (existsSync(path)) {
    const differing = await findDifference(path, tree, blobs);
    if (differing === null) return { ...item, action: 'unchanged', notes };
    return { ...item, action: 'kept', notes: [whyKept(path, tree, differing, blobs)] };
  }
  if (setUp?.lack) return { ...item, action: 'waiting', notes: [setUp.lack] };
  if (planned.team !== null) checkEntryWouldCount(folder, planned.team, frozen);
  const entry = dirname(dirname(path));
  if (planned.team !== null && isFolder(entry) && findChild(entry, 'agent', 'agent-submission.zip') !== null) {
    throw new InputError(
      'This team has an agent, and an entry cannot hold patches too.',
      'Import them as another team.',
    );
  }
  const rest = setUp && (dryRun ? { tree: [], notes: [SET_UP_NOTE] } : await setUp.run());
  const whole = [...tree, ...(rest?.tree ?? [])];
  if (!dryRun) await writeFolder(path, whole, blobs);
  const allNotes = [...(frozen ? [FROZEN_NOTE] : []), ...notes, ...(rest?.notes ?? [])];
  return { ...item, files: countFiles(whole), action: 'create', notes: allNotes };
}
