import { z } from 'zod';
import { listOf, positiveWhole, text } from './fields.ts';

const folderName = text
  .max(200)
  .regex(/^(?!\.\.?$)[^/\\\p{Cc}]+$/u, 'It names a folder, so leave out slashes and control characters.');

/** What a case tells tools under `agent_sandbox: writable`. The names are those of APR-COMP's meta-data.json. */
export const metaDataSchema = z.strictObject({
  benchmark: folderName.optional().describe("The first folder under /setup and /experiment; the track's id if unset."),
  subject: folderName.optional().describe("The second folder; the case's id if unset."),
  bug_id: folderName.optional().describe('The third folder; 1 if unset.'),
  language: text.optional(),
  source_file: listOf(text).optional().describe('The faulty file or files, from the source folder.'),
  line_numbers: listOf(positiveWhole).optional().describe('The faulty lines of the first `source_file`.'),
  correct_folder: text
    .optional()
    .describe('A folder beside case.yaml, with correct programs that tools may learn from. Every tool sees them all.'),
  more: z
    .record(z.string(), text)
    .optional()
    .describe('Other keys for meta-data.json, such as `source_directory` or `binary_path`. Teams see them all.'),
});
