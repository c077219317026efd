import { z } from 'zod';
import { ARCHITECTURES, parseArchitecture } from '../architecture.ts';
import { CASE_SETS } from '../vocabulary.ts';
import { globs, keyword, listOf, positive, text } from './fields.ts';
import { limitsSchema } from './limits.ts';
import { metaDataSchema } from './meta-data.ts';
import { setting, type Effect, type Settings } from './setting.ts';
import { suiteSchema } from './suite.ts';

export const architectureSchema = z.preprocess(
  (value) => (typeof value === 'string' ? (parseArchitecture(value) ?? value) : value),
  z.enum(ARCHITECTURES),
);

/** case.yaml. */
export const caseSchema = z.strictObject({
  track: setting(text, { affects: 'judging' }),
  title: setting(text.optional(), { affects: 'display' }),
  description: setting(text.optional(), { affects: 'display' }),
  tags: setting(listOf(text).default([]), { affects: 'display' }),
  set: setting(keyword(CASE_SETS).default('public'), { affects: 'scoring' }),
  image: setting(text.optional(), {
    affects: 'environment',
    help: 'A container image. Give one of `image`, `packages`, `dockerfile` and `lock`.',
  }),
  packages: setting(listOf(text).optional(), {
    affects: 'environment',
    help: 'Debian packages to make an image from: names, or relations such as `libssl-dev (>= 3)`.',
  }),
  dockerfile: setting(text.optional(), { affects: 'environment', help: "A Dockerfile in the case's folder." }),
  lock: setting(text.optional(), {
    affects: 'environment',
    help: "A dependency lock in the case's folder: the exact .deb files to make the image from.",
  }),
  arch: setting(architectureSchema.optional(), {
    affects: 'environment',
    help: "The target architecture; the engine's own if unset.",
  }),
  source_arch: setting(architectureSchema.optional(), {
    affects: 'calibration',
    help: 'An architecture on which the unpatched source builds. That build is the control, which repairs are compared with.',
  }),
  source_image: setting(text.optional(), {
    affects: 'calibration',
    help: "The control's image, where `image` names a single architecture's.",
  }),
  source_packages: setting(listOf(text).optional(), {
    affects: 'calibration',
    help: "Debian packages to make the control's image from, where it needs others than the target.",
  }),
  source_dockerfile: setting(text.optional(), {
    affects: 'calibration',
    help: "A Dockerfile for the control's image, where the target's does not suit it.",
  }),
  build: setting(text.optional(), { affects: 'build', help: 'Run by sh in the source folder.' }),
  artifacts: setting(globs.default([]), {
    affects: 'build',
    help: 'Globs that the build must produce, from the source folder.',
  }),
  run: setting(text.optional(), { affects: 'tests', help: 'The program under input/output tests.' }),
  compare: setting(keyword(['lines', 'exact']).default('lines'), {
    affects: 'tests',
    help: '`lines` ignores line ends and trailing white space.',
  }),
  tolerance: setting(positive.optional(), {
    affects: 'tests',
    help: 'Numbers may differ by this much, absolutely or relatively.',
  }),
  checker: setting(text.optional(), {
    affects: 'tests',
    help: "A script in the case's folder, given input, expected and actual; exit 0 passes.",
  }),
  validator: setting(text.optional(), {
    affects: 'judging',
    help: "A script in the case's folder that reads an input; exit 0 accepts it.",
  }),
  suite: setting(suiteSchema.optional(), { affects: 'tests' }),
  forbidden: setting(globs.default([]), { affects: 'task', help: 'Globs that a patch may not touch.' }),
  allowed: setting(globs.default([]), {
    affects: 'task',
    help: 'If any are given, the only globs that a patch may touch.',
  }),
  meta_data: setting(metaDataSchema.optional(), {
    affects: 'agent',
    help: 'What tools are told of the task under `agent_sandbox: writable`.',
  }),
  limits: setting(limitsSchema.default({}), { affects: 'environment', help: "Override the track's." }),
} satisfies Settings<Exclude<Effect, 'track-default' | 'schedule'>>);

export type CaseSettings = z.infer<typeof caseSchema>;
