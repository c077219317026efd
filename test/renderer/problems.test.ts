import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { explain } from '../../src-main/api/problems.ts';
import { refuseTyped } from '../../src-main/folder/yaml/schema-issue.ts';
import { InputError } from '../../src-main/lib/errors.ts';
import { fieldOf, withLabels } from '../../src-renderer/app/forms/field-words.ts';
import { cureInScreenWords, inScreenWords } from '../../src-renderer/components/text/screen-words.ts';

const refusalOf = (schema: z.ZodType, value: unknown) =>
  explain(refuseTyped(schema.safeParse(value, { reportInput: true }).error.issues[0])).problem;

test('a refused value is worded with its label, at its own field', () => {
  const fields = [
    { name: 'arm64.slots', label: 'Slots, arm64' },
    { name: 'slots', label: 'Slots' },
  ];
  const problem = refusalOf(z.object({ arm64: z.object({ slots: z.int().min(1) }) }), { arm64: { slots: 0 } });
  expect(fieldOf(problem, fields)).toBe(fields[0]);
  expect(withLabels(problem, fields)).toMatchObject({
    cause: '"Slots, arm64" cannot be 0.',
    cure: 'It must be at least 1.',
  });
  expect(withLabels(refusalOf(z.object({ slots: z.number() }), { slots: 'slots' }), fields).cause).toBe(
    '"Slots" must be a number, not "slots".',
  );
  expect(refusalOf(z.object({ key: z.string().regex(/^\S+$/) }), { key: 'a secret' }).cause).toBe(
    '"key" is not valid.',
  );
});

test('a path is named from what was dropped or from the competition, never from a temporary folder', () => {
  const folder = join(tmpdir(), 'my cup');
  const upload = join(tmpdir(), 'patchcourt-upload-a1B2c3');
  const shown = (file: string) => explain(new InputError(`${file} is bad.`, '', { file }), folder).problem;
  for (const parent of [upload, folder, join(folder, '.patchcourt/drafts/draft-a1B2c3/new')])
    expect(shown(join(parent, 'a/1.diff'))).toMatchObject({ file: 'a/1.diff', cause: 'a/1.diff is bad.' });
  expect(shown(upload).file).toBeNull();
});

test('advice names screens, and no flags', () => {
  expect(inScreenWords('Restore the files, or seal the case again with `check --seal`.')).toBe(
    'Restore the files, or seal the case again in Cases.',
  );
  expect(cureInScreenWords('Correct it with `amend`. Or pass --unheard-of.')).toBe(
    'Correct it with an amendment in Phases.',
  );
});
