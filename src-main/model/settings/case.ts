import { z } from 'zod';
import { ARCHITECTURES, parseArchitecture } from '../architecture.ts';
import { CASE_SETS } from '../vocabulary.ts';
import { globs, keyword, listOf, positive, text } from './fields.ts';
import { limitsSchema } from './limits.ts';

export const architectureSchema = z.preprocess(
  (value) => (typeof value === 'string' ? (parseArchitecture(value) ?? value) : value),
  z.enum(ARCHITECTURES),
);

const suiteSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { command: value } : value),
  z.strictObject({
    command: text.describe(
      'Runs the files in $PATCHCOURT_TESTS; writes JUnit XML or TAP to $PATCHCOURT_REPORT or prints it.',
    ),
    folder: text.optional().describe('Where in the source the files go; tests/public and tests/private if unset.'),
    expect: z
      .strictObject({ public: listOf(text).optional(), private: listOf(text).optional() })
      .default({})
      .describe('Ids that must be reported as passed, beside those that the reference passes.'),
  }),
);

/** case.yaml. */
export const caseSchema = z.strictObject({
  track: text,
  title: text.optional(),
  description: text.optional(),
  tags: listOf(text).default([]),
  set: keyword(CASE_SETS).default('public'),
  image: text.optional().describe('A container image. Give one of `image`, `packages` and `dockerfile`.'),
  packages: listOf(text).optional().describe('Debian packages to make an image from.'),
  dockerfile: text.optional().describe("A Dockerfile in the case's folder."),
  arch: architectureSchema.optional().describe("The target architecture; the engine's own if unset."),
  build: text.optional().describe('Run by sh in the source folder.'),
  artifacts: globs.default([]).describe('Globs that the build must produce, from the source folder.'),
  run: text.optional().describe('The program under input/output tests.'),
  compare: keyword(['lines', 'exact']).default('lines').describe('`lines` ignores line ends and trailing white space.'),
  tolerance: positive.optional().describe('Numbers may differ by this much, absolutely or relatively.'),
  checker: text.optional().describe("A script in the case's folder, given input, expected and actual; exit 0 passes."),
  validator: text.optional().describe("A script in the case's folder that reads an input; exit 0 accepts it."),
  suite: suiteSchema.optional(),
  forbidden: globs.default([]).describe('Globs that a patch may not touch.'),
  allowed: globs.default([]).describe('If any are given, the only globs that a patch may touch.'),
  limits: limitsSchema.default({}).describe("Override the track's."),
});

export type CaseSettings = z.infer<typeof caseSchema>;
