import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import type { Competition } from '../../competition/index.ts';
import {
  checkFolderName,
  findChild,
  readCase,
  readDropped,
  subfolderOf,
  withDraft,
  writeDropped,
} from '../../folder/index.ts';
import { atField, InputError, move } from '../../lib/index.ts';
import { splitRelations, SUITES, type SuiteName } from '../../model/index.ts';
import { checkCaseSettings } from './case-file.ts';
import { copySource, readFix } from './read-fix.ts';
import { discardInputs, keepInputs, readDrops } from './tests/waiting-inputs.ts';

const typed = z.string().trim();
const list = z.union([typed, z.array(typed)]);

/** The keys of case.yaml that the short form asks for, as typed, and the suite's `preset`. Blank ones are left out. */
export const caseFormSchema = z
  .strictObject({
    track: typed,
    title: typed,
    set: typed,
    image: typed,
    packages: list,
    arch: typed,
    build: typed,
    artifacts: list,
    run: typed,
    preset: typed,
  })
  .partial();
export type CaseForm = z.infer<typeof caseFormSchema>;

export interface NewCase {
  id: string;
  form: CaseForm;
  /** A folder, a zip or one file. */
  source: string;
  /** A diff, a repaired copy of the source, or one repaired file. */
  fix: string | null;
  /** For each suite folders, zips or files, which are copied as they are. */
  tests?: Partial<Record<SuiteName, string | string[]>>;
  /** The same for inputs, which wait until the reference has given their outputs. */
  inputs?: Partial<Record<SuiteName, string[]>>;
}

function renderSettings({ preset = '', ...form }: CaseForm): string {
  const filled = Object.entries(form).filter(([, value]) => value !== undefined && value.length > 0);
  // A comma inside braces belongs to a glob.
  const listed = (value: string): string[] => value.match(/(?:\{[^}]*\}|[^\s,])+/g) ?? [];
  const valueOf = (key: string, value: string | string[]): string | string[] =>
    Array.isArray(value)
      ? value
      : key === 'packages'
        ? splitRelations(value)
        : key === 'artifacts'
          ? listed(value)
          : value;
  const settings = Object.fromEntries(filled.map(([key, value]) => [key, valueOf(key, value)]));
  return stringify({ ...settings, ...(preset !== '' && { suite: { preset } }) });
}

/** Writes cases/ID, or nothing at all if it would be a broken case. Returns the id as the judge spells it. */
export async function createCase(
  competition: Competition,
  { form, source, fix, tests = {}, inputs = {}, ...named }: NewCase,
): Promise<{ id: string; notes: string[] }> {
  const { roster, frozen } = await competition.reading();
  if (frozen !== null)
    throw new InputError('The cases are frozen.', 'To add one all the same, put its folder in cases/ and amend.');
  const id = named.id.normalize('NFC');
  checkFolderName(id, 'case');
  const cases = subfolderOf(competition.folder, 'cases');
  const twin = findChild(cases, id);
  if (twin !== null)
    throw new InputError(`There is already a case "${twin.name}".`, 'Choose another id.', { field: 'case' });
  const text = renderSettings(form);
  const { artifacts } = await checkCaseSettings(competition, text, null);
  const drops = await Promise.all(SUITES.map((suite) => atField(suite, () => readDrops(suite, inputs[suite] ?? []))));
  const notes = await withDraft(competition.folder, async (draft) => {
    writeFileSync(join(draft, 'case.yaml'), text);
    const copied = await atField('source', () => copySource(competition, source, join(draft, 'source')));
    const reference = fix === null ? null : await atField('fix', () => readFix(competition, fix, copied, artifacts));
    if (reference !== null) writeFileSync(join(draft, 'reference.diff'), reference.diff);
    for (const suite of SUITES) {
      for (const dropped of [tests[suite] ?? []].flat())
        await atField(suite, async () => writeDropped(join(draft, 'tests', suite), await readDropped(dropped)));
    }
    const read = await readCase(draft, { id, rules: roster.rules, root: draft, isKit: false }, competition.blobs);
    if ('problem' in read) throw new InputError(read.problem.cause, read.problem.cure);
    move(draft, join(cases, id));
    return reference?.notes ?? [];
  });
  // A case of this id may have been deleted from the folder while its inputs waited.
  discardInputs(competition.folder, id);
  keepInputs(competition.folder, id, drops.flat());
  await competition.refresh();
  return { id, notes };
}
