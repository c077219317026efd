import { z } from 'zod';
import { SUITE_PRESETS } from '../suite-presets.ts';
import { globs, keyword, listOf, text } from './fields.ts';
import { referenceRunSchema } from './reference-run.ts';

/** `suite` of case.yaml. Reading a case fills in its preset, so the suite of a `CaseVersion` always has a command. */
export const suiteSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { command: value } : value),
  z.strictObject({
    preset: keyword(SUITE_PRESETS)
      .optional()
      .describe('A test runner. It supplies the command, its Debian packages and, for junit and ctest, the build.'),
    command: text
      .optional()
      .describe('Runs the files in $PATCHCOURT_TESTS; writes JUnit XML or TAP to $PATCHCOURT_REPORT or prints it.'),
    folder: text.optional().describe('Where in the source the files go; tests/public and tests/private if unset.'),
    reports: globs
      .optional()
      .describe('Globs or folders in the source where the command leaves reports. Matches are deleted before it runs.'),
    expect: z
      .strictObject({ public: listOf(text).optional(), private: listOf(text).optional() })
      .default({})
      .describe('Ids that must be reported as passed, beside those that the reference passes.'),
    reference_run: referenceRunSchema
      .optional()
      .describe('Written into a kit, which has no reference: what else the public suite did on it.'),
  }),
);
