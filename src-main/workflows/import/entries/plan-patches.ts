import { basename, dirname, posix } from 'node:path';
import { isFolder, isLitter, PATCH_EXTENSION, readTree, readZip } from '../../../folder/index.ts';
import { InputError } from '../../../lib/index.ts';
import { fileOf, MIB, type Tree } from '../../../model/index.ts';
import { copyOf, ImportPlan, type ImportJob } from '../plan.ts';
import { diffPlaces } from './diff-places.ts';
import { planOffers, type Offer } from './offers.ts';

const ZIP_LIMITS = { maxPackedBytes: 256 * MIB, maxUnpackedBytes: 1024 * MIB, maxFiles: 100_000 };

async function readSource({ source, blobs }: ImportJob): Promise<Tree> {
  if (isFolder(source)) return readTree(source, blobs, { skip: isLitter, maxFiles: ZIP_LIMITS.maxFiles });
  if (PATCH_EXTENSION.test(source)) return [await copyOf(blobs, basename(source), source)];
  // Paths are read from their end, so a wrapping folder does no harm, and it may be the team's name.
  const files = await readZip(source, { ...ZIP_LIMITS, keepsFolder: () => true });
  return files
    .filter(({ path }) => !path.split('/').some(isLitter))
    .map(({ path, content }) => fileOf(blobs, path, content));
}

/** Takes `[TEAM/][patches/]CASE/NAME.diff`, `[TEAM/]CASE.diff` and APR-COMP's `SUBJECT/BUG/patches/TOOL/NAME.diff`. */
export async function planPatches(job: ImportJob): Promise<ImportPlan> {
  const { source, caseIds, prefix = '' } = job;
  const isOneDiff = !isFolder(source) && PATCH_EXTENSION.test(source);
  const named = isOneDiff || /^patches$/i.test(basename(source)) ? dirname(source) : source;
  const top = basename(named)
    .replace(/\.zip$/i, '')
    .normalize('NFC');
  const plan = new ImportPlan(dirname(source));
  const offers: Offer[] = [];
  const tree = await readSource(job);
  const stepsOf = (path: string): string[] => [top, ...path.normalize('NFC').replace(PATCH_EXTENSION, '').split('/')];
  const diffs = tree.filter(({ kind, path }) => kind === 'file' && PATCH_EXTENSION.test(path));
  const placeOf = diffPlaces(
    diffs.map(({ path }) => stepsOf(path)),
    job,
  );
  for (const entry of tree) {
    const path = entry.path.normalize('NFC');
    if (entry.kind === 'folder') continue;
    if (entry.kind === 'link') plan.skip(path, 'A symbolic link is never followed.');
    else if (!PATCH_EXTENSION.test(path)) plan.skip(path, 'Its name does not end with .diff or .patch.');
    else
      await plan.attempt(path, () => {
        const place = placeOf(stepsOf(path));
        const team = job.team ?? place.team;
        if (team === undefined) plan.skip(path, 'Its path names no team. Name one with the team option.');
        else offers.push({ team, case: prefix + place.case, file: { ...entry, path: posix.basename(path) } });
      });
  }
  if (offers.length === 0 && plan.skipped.length === 0) {
    throw new InputError('There is no diff in it.', 'Lay diffs out as TEAM/CASE/NAME.diff.', { file: source });
  }
  await planOffers(plan, offers, caseIds);
  return plan;
}
