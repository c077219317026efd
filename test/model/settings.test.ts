import { expect, expectTypeOf, test } from 'vitest';
import { z } from 'zod';
import { hashValue } from '../../src-main/lib/hash.ts';
import { caseSchema } from '../../src-main/model/settings/case.ts';
import { competitionSchema, resolveRules } from '../../src-main/model/settings/competition.ts';
import { text } from '../../src-main/model/settings/fields.ts';
import { rulesForm } from '../../src-main/model/settings/form.ts';
import { inReleasedOrder, pickerFor } from '../../src-main/model/settings/key-parts.ts';
import { resolveLimits } from '../../src-main/model/settings/limits.ts';
import { group, setting, type Effect, type Settings } from '../../src-main/model/settings/setting.ts';

test('settings that are left out hash as they did in the first release', () => {
  const tracks = ['build-success-rate', 'patch-quality'].map((scoring) => ({ id: scoring, scoring }));
  const defaults = [
    resolveRules(competitionSchema.parse({ name: 'Cup', tracks })),
    caseSchema.parse({ track: 'a', suite: 'make check' }),
    resolveLimits({}, {}),
  ];
  expect(hashValue(defaults), 'Give a new setting `.optional()` and a `fallback`, not a default.').toBe(
    '1da27c99dc2ddf8bf4cce0389d8ae9eaff850cc74ebc3d45c3f1800d1a57a4d4',
  );
});

test('a setting with no declaration does not compile, and fails when its schema is loaded', () => {
  const shape = { known: setting(text, { affects: 'build' }), forgotten: text };
  expectTypeOf(shape).not.toExtend<Settings<Effect>>();
  expect(() => pickerFor(z.strictObject(shape))).toThrow('Declare what "forgotten" affects');
});

test('a new setting enters only the keys that it affects, and only once it is set', () => {
  const pick = pickerFor(
    z.strictObject({
      old: setting(text.optional(), { affects: 'build' }),
      more: group({ added: setting(text.optional(), { affects: 'build', fallback: 'x' }) }),
    }),
  );
  expect(inReleasedOrder(pick({ more: {} }, 'build'), ['old'])).toEqual([undefined]);
  const values = { old: 'a', more: { added: 'b' } };
  expect(inReleasedOrder(pick(values, 'build'), ['old'])).toEqual(['a', { 'more.added': 'b' }]);
  expect(pick(values, 'tests')).toEqual({});
});

test("the form takes each control, its choices and its default from the setting's schema", () => {
  const fields = rulesForm([{ id: 'team-name', title: 'Name' }]).flatMap((card) => card.fields);
  expect(Object.fromEntries(fields.map((field) => [field.path.join('.'), field]))).toMatchObject({
    'denominator.no-fix': { label: 'No fix', choices: ['count', 'exclude', 'void-case'] },
    compiler_cache: { choices: ['true', 'false'] },
    tie_break: { list: true, choices: undefined },
    'limits.test_seconds': { unset: '10' },
    'limits.tokens': { unset: 'No limit' },
    'audit.rules.team-name': { choices: ['', 'off', 'review', 'reject'] },
  });
});
