import { writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { isAbsolute, join, relative } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import type { Competition } from '../../competition/index.ts';
import {
  checkFolderName,
  findChild,
  isFolder,
  isZip,
  MAX_PATCH_BYTES,
  readCase,
  readDropped,
  readLimited,
  readTree,
  subfolderOf,
  withDraft,
  writeDropped,
} from '../../folder/index.ts';
import { applyPatch, changesBetween, renderDiff } from '../../formats/patch/index.ts';
import { InputError, move } from '../../lib/index.ts';
import { openSource, splitRelations, SUITES, type Source, type SuiteName } from '../../model/index.ts';

/** The keys of case.yaml that the short form asks for, as typed, and the suite's `preset`. Blank ones are left out. */
export const caseFormSchema = z.partialRecord(
  z.enum(['track', 'title', 'set', 'image', 'packages', 'arch', 'build', 'artifacts', 'run', 'preset']),
  z.string().trim(),
);
export type CaseForm = z.infer<typeof caseFormSchema>;

export interface NewCase {
  id: string;
  form: CaseForm;
  /** A folder, a zip or one file. */
  source: string;
  /** A diff, or a repaired copy of the source. */
  fix: string | null;
  /** For each suite a folder, a zip or one file, which is copied as it is. */
  tests?: Partial<Record<SuiteName, string>>;
}

function renderSettings({ preset = '', ...form }: CaseForm): string {
  const filled = Object.entries(form).filter(([, value]) => value !== '');
  // A comma inside braces belongs to a glob.
  const listed = (value: string): string[] => value.match(/(?:\{[^}]*\}|[^\s,])+/g) ?? [];
  const valueOf = (key: string, text: string): string | string[] =>
    key === 'packages' ? splitRelations(text) : key === 'artifacts' ? listed(text) : text;
  const settings = Object.fromEntries(filled.map(([key, value]) => [key, valueOf(key, value)]));
  return stringify({ ...settings, ...(preset !== '' && { suite: { preset } }) });
}

async function copySource(competition: Competition, from: string, to: string): Promise<Source> {
  if (isFolder(from)) {
    const way = relative(from, competition.folder);
    if (!way.startsWith('..') && !isAbsolute(way)) {
      throw new InputError('That folder holds the competition itself.', "Choose the program's own folder.");
    }
    const filter = (path: string): boolean => !/[\\/]\.git$/.test(path);
    await cp(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter });
  } else writeDropped(to, await readDropped(from));
  const tree = isFolder(to) ? await readTree(to, competition.blobs) : [];
  if (tree.length === 0) throw new InputError('The source has no files.', "Choose the program's own folder.");
  return openSource(competition.blobs, tree);
}

async function readFix(competition: Competition, fix: string, source: Source): Promise<Buffer> {
  const diff =
    isFolder(fix) || isZip(fix)
      ? await withDraft(competition.folder, async (fixed) =>
          renderDiff(changesBetween(source, await copySource(competition, fix, fixed))),
        )
      : readLimited(fix, MAX_PATCH_BYTES);
  const result = applyPatch(diff, source, { strict: false });
  const cure = 'Give a diff against the source, or a repaired copy of its folder.';
  if (result.status === 'empty') throw new InputError('The fix changes nothing.', cure);
  if (result.status === 'refused') throw new InputError(`The fix does not apply. ${result.failure.message}`, cure);
  return diff;
}

/** Writes cases/ID, or nothing at all if it would be a broken case. Returns the id as the judge spells it. */
export async function createCase(
  competition: Competition,
  { form, source, fix, tests = {}, ...named }: NewCase,
): Promise<string> {
  const { roster, frozen } = await competition.reading();
  if (frozen !== null)
    throw new InputError('The cases are frozen.', 'To add one all the same, put its folder in cases/ and amend.');
  const id = named.id.normalize('NFC');
  checkFolderName(id, 'case');
  const cases = subfolderOf(competition.folder, 'cases');
  const twin = findChild(cases, id);
  if (twin !== null) throw new InputError(`There is already a case "${twin.name}".`, 'Choose another id.');
  await withDraft(competition.folder, async (draft) => {
    writeFileSync(join(draft, 'case.yaml'), renderSettings(form));
    const copied = await copySource(competition, source, join(draft, 'source'));
    if (fix !== null) writeFileSync(join(draft, 'reference.diff'), await readFix(competition, fix, copied));
    for (const suite of SUITES) {
      const dropped = tests[suite];
      if (dropped !== undefined) writeDropped(join(draft, 'tests', suite), await readDropped(dropped));
    }
    const read = await readCase(draft, { id, rules: roster.rules, root: draft, isKit: false }, competition.blobs);
    if ('problem' in read) throw new InputError(read.problem.cause, read.problem.cure);
    move(draft, join(cases, id));
  });
  await competition.refresh();
  return id;
}
