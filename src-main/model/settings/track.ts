import { z } from 'zod';
import { SCORINGS } from '../scorings/table.ts';
import { PATCH_READINGS, TIE_BREAKS } from '../vocabulary.ts';
import { auditSettingsSchema } from './audit.ts';
import { flag, keyword, listOf, numeric, positive, positiveWhole, text } from './fields.ts';
import { limitsSchema } from './limits.ts';
import { group, setting, type CardId, type Declared, type Effect, type Settings } from './setting.ts';

const counting = keyword(['count', 'exclude', 'void-case']);
const points = numeric(z.number());

function scored<Schema extends z.ZodType>(schema: Schema, card: CardId, label: string): Declared<Schema, 'scoring'> {
  return setting(schema, { affects: 'scoring', form: { card, label } });
}

export const trackSchema = z.strictObject({
  id: setting(text, { affects: 'judging', form: { card: 'tracks', label: 'Id', fixedInUse: true } }),
  name: setting(text.optional(), { affects: 'display', form: { card: 'tracks', label: 'Name', unset: 'Its id' } }),
  group: setting(text.optional(), {
    affects: 'display',
    help: 'Tracks with the same group are its sub-tracks. Each is ranked alone, and the ranking also shows them in one table.',
    form: { card: 'tracks', label: 'Sub-track of', unset: 'No group' },
  }),
  scoring: setting(keyword(SCORINGS), {
    affects: 'task',
    form: { card: 'tracks', label: 'Scoring', fixedInUse: true },
  }),
  denominator: group(
    {
      'build-failure': setting(counting.default('count'), { affects: 'scoring' }),
      'invalid-output': scored(counting.default('count'), 'denominator', 'Invalid output'),
      'agent-failure': scored(counting.default('count'), 'denominator', 'Agent failure'),
      'no-fix': scored(counting.default('count'), 'denominator', 'No fix'),
      'organizer-fault': scored(counting.default('exclude'), 'denominator', 'Organizer fault'),
      cancelled: scored(counting.default('exclude'), 'denominator', 'Cancelled'),
    },
    'How each outcome counts. `void-case` takes the case out for every team.',
  ),
  points: group(
    {
      invalid: scored(points.default(-4), 'points', 'Invalid'),
      incorrect: scored(points.default(-2), 'points', 'Incorrect'),
      'over-fitting': scored(points.default(-1), 'points', 'Over-fitting'),
      correct: scored(points.default(2), 'points', 'Correct'),
      'high-quality': scored(points.default(4), 'points', 'High quality'),
    },
    'Points of each label.',
  ),
  aggregate: setting(keyword(['mean', 'sum', 'best', 'first']).default('mean'), {
    affects: 'scoring',
    help: "How a case's patches add up.",
    form: { card: 'points', label: "A case's patches" },
  }),
  tie_break: setting(listOf(keyword(TIE_BREAKS)).optional(), {
    affects: 'scoring',
    help: 'Criteria in order; less is better. `build-time` turns the compiler cache and native compilers off, so results that used them are judged again.',
    form: {
      card: 'ties',
      label: 'Criteria, in order',
      unset: 'Ties stand',
      hint: 'Less is better.',
      wide: true,
    },
  }),
  tie_steps: group(
    {
      seconds: scored(positive.default(1), 'ties', 'Round times to (s)'),
      memory_mb: scored(positive.default(1), 'ties', 'Round memory to (MiB)'),
      lines: scored(positiveWhole.default(1), 'ties', 'Round lines to'),
      files: scored(positiveWhole.default(1), 'ties', 'Round files to'),
      tokens: scored(positiveWhole.default(1), 'ties', 'Round tokens to'),
      cost_usd: scored(positive.default(0.01), 'ties', 'Round spend to (USD)'),
    },
    'Totals are rounded to these steps before they are compared.',
  ),
  tie_counting: group(
    {
      patch_size: scored(
        keyword(['added-and-removed', 'added']).default('added-and-removed'),
        'ties',
        'Patch size counts lines',
      ),
      cases: scored(
        keyword(['solved-by-all', 'all']).default('solved-by-all'),
        'ties',
        'Size and build time cover cases',
      ),
    },
    'Which lines count as patch size, and over which cases size, files and build time are summed.',
  ),
  rebuttal: setting(keyword(['open', 'none']).optional(), {
    affects: 'scoring',
    help: '`none` waives the rebuttal.',
    form: { card: 'rebuttal', label: 'Rebuttal' },
  }),
  rebuttal_tests_per_case: setting(positiveWhole.optional(), {
    affects: 'schedule',
    help: 'Most adversarial tests from one team for one case.',
    form: { card: 'rebuttal', label: "A team's tests for a case", unset: 'No limit' },
  }),
  smoke_cases: setting(listOf(text).optional(), {
    affects: 'schedule',
    help: 'Public cases on which `watch` tries a version first. A version that crashes, breaks the protocol or has no patch that applies there gets no full run.',
    form: { card: 'judging', label: 'Smoke test on these cases', unset: 'No smoke test' },
  }),
  patches: setting(keyword(PATCH_READINGS).optional(), {
    affects: 'judging',
    help: '`strict` turns the mending of damaged diffs off. `lenient` also forgives white space in context, and finds a file by its base name.',
    form: { card: 'judging', label: 'Damaged patches' },
  }),
  emulation_factor: setting(numeric(z.number().min(1)).optional(), {
    affects: 'environment',
    help: 'Multiplies time limits under emulation.',
    form: { card: 'judging', label: 'Emulation time factor' },
  }),
  compiler_cache: setting(flag.default(true), {
    affects: 'calibration',
    help: "Lets entries' builds read a cache that the organizer's builds filled.",
    form: { card: 'judging', label: 'Compiler cache' },
  }),
  native_compilers: setting(flag.optional(), {
    affects: 'calibration',
    help: 'Under emulation, lets a cross compiler do the work of the emulated one where it is proven to give the same code.',
    fallback: true,
    form: { card: 'judging', label: 'Native compilers under emulation' },
  }),
  limits: setting(limitsSchema.default({}), { affects: 'environment' }),
  agent_image: setting(text.optional(), {
    affects: 'agent',
    help: 'The image of the managed Python runtime.',
    form: { card: 'judging', label: 'Image of Python agents', unset: 'Built in' },
  }),
  agent_packages: setting(listOf(text).optional(), {
    affects: 'agent',
    help: 'Debian packages to add to the built-in Python runtime. They are not added to `agent_image`.',
    form: { card: 'judging', label: 'Packages for Python agents', unset: 'None' },
  }),
  agent_sandbox: setting(keyword(['read-only', 'writable']).optional(), {
    affects: 'agent',
    help: '`writable` lets an agent write anywhere in its own image, and lays the task out as Cerberus does.',
    fallback: 'read-only',
    form: { card: 'judging', label: "An agent's own image" },
  }),
  audit: auditSettingsSchema,
} satisfies Settings<Exclude<Effect, 'track-default'>>);
