import { basename, dirname } from 'node:path';
import { isFolder, isLitter, matchId, PATCH_EXTENSION, readTree, readZip } from '../../../folder/index.ts';
import { InputError } from '../../../lib/index.ts';
import { MIB, type Tree } from '../../../model/index.ts';
import { copyOf, fileOf, ImportPlan, type ImportJob } from '../plan.ts';
import { planOffers, type Offer } from './offers.ts';

const ZIP_LIMITS = { maxPackedBytes: 256 * MIB, maxUnpackedBytes: 1024 * MIB, maxFiles: 100_000 };
/** Folders whose names are no team's. The last is where the console puts dropped files. */
const HOLDER = /^(patches|entries|patchcourt-upload-\w+)$/i;

async function readSource({ source, blobs }: ImportJob): Promise<Tree> {
  if (isFolder(source)) return readTree(source, blobs, { skip: isLitter, maxFiles: ZIP_LIMITS.maxFiles });
  if (PATCH_EXTENSION.test(source)) return [await copyOf(blobs, basename(source), source)];
  // Paths are read from their end, so a wrapping folder does no harm, and it may be the team's name.
  const files = await readZip(source, { ...ZIP_LIMITS, keepsFolder: () => true });
  return files
    .filter(({ path }) => !path.split('/').some(isLitter))
    .map(({ path, content }) => fileOf(blobs, path, content));
}

/** `steps` are the folders of a diff and, last, its name without the extension. */
function placeOf(steps: string[], caseIds: string[]): { team: string | undefined; case: string } {
  const isCase = (name: string | undefined): boolean => name !== undefined && matchId(name, caseIds) !== null;
  const isHolder = (name: string | undefined): boolean => name === undefined || HOLDER.test(name);
  const [stem = '', folder, holder, bug, subject] = steps.toReversed();
  if (/^patches$/i.test(holder ?? '') && isCase(`${subject}-${bug}`))
    return { team: folder, case: `${subject}-${bug}` };
  // The source's own name comes first, and is a case's only if that case is known.
  const byStem = !isCase(folder) && (isCase(stem) || isHolder(folder) || steps.length === 2);
  const at = steps.length - (byStem ? 1 : 2);
  return { team: steps.slice(0, at).findLast((name) => !isHolder(name)), case: steps[at] ?? stem };
}

/** Takes `[TEAM/][patches/]CASE/NAME.diff`, `[TEAM/]CASE.diff` and APR-COMP's `SUBJECT/BUG/patches/TOOL/NAME.diff`. */
export async function planPatches(job: ImportJob): Promise<ImportPlan> {
  const { source, caseIds } = job;
  const isOneDiff = !isFolder(source) && PATCH_EXTENSION.test(source);
  const named = isOneDiff || /^patches$/i.test(basename(source)) ? dirname(source) : source;
  const top = basename(named)
    .replace(/\.zip$/i, '')
    .normalize('NFC');
  const plan = new ImportPlan(dirname(source));
  const offers: Offer[] = [];
  for (const entry of await readSource(job)) {
    const path = entry.path.normalize('NFC');
    if (entry.kind === 'folder') continue;
    if (entry.kind === 'link') plan.skip(path, 'A symbolic link is never followed.');
    else if (!PATCH_EXTENSION.test(path)) plan.skip(path, 'Its name does not end with .diff or .patch.');
    else {
      const place = placeOf([top, ...path.replace(PATCH_EXTENSION, '').split('/')], caseIds);
      const team = job.team ?? place.team;
      if (team === undefined) plan.skip(path, 'Its path names no team. Name one with the team option.');
      else offers.push({ team, case: place.case, file: { ...entry, path: path.slice(path.lastIndexOf('/') + 1) } });
    }
  }
  if (offers.length === 0 && plan.skipped.length === 0) {
    throw new InputError('There is no diff in it.', 'Lay diffs out as TEAM/CASE/NAME.diff.', { file: source });
  }
  await planOffers(plan, offers, caseIds);
  return plan;
}
