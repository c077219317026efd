import { z } from 'zod';
import { count, keyword } from './fields.ts';

const reportSourceSchema = z.strictObject({
  format: keyword(['junit', 'tap', 'tap-without-plan']),
  place: keyword(['file', 'output']),
});

/** What a suite did on the reference, apart from the tests that it passed. A kit's case.yaml holds it too. */
export const referenceRunSchema = z.strictObject({
  source: reportSourceSchema.optional().describe("The report's format, and whether it is a file or printed."),
  exits: z
    .array(z.strictObject({ status: count, failures: count }))
    .describe('The exit status and the number of failed tests, of each run in which they were not both 0.'),
  others: z
    .array(z.strictObject({ id: z.string(), at: count, may: keyword(['fail', 'skip', 'be-absent']) }))
    .describe('The entries that need not pass, each with its position in the report.'),
  varying: z.array(z.string()).describe('The ids that are different in each run.'),
});

export type ReferenceRun = z.infer<typeof referenceRunSchema>;
export type ReportSource = z.infer<typeof reportSourceSchema>;
export type ReportFormat = ReportSource['format'];
