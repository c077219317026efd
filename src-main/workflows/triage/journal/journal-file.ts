import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import { decodeText, InputError, messageOf } from '../../../lib/index.ts';
import { findBrokenLink, journalEntrySchema, type JournalEntry, type Snapshot } from '../../../model/index.ts';

const FORMAT = 'patchcourt-journal-1';
const EXPORT_AGAIN = 'Have its organizer export the journal again, with the same version of Patchcourt.';

const fileSchema = z.object({
  format: z.literal(FORMAT),
  competition: z.string(),
  entries: z.array(journalEntrySchema),
});

export function writeJournalFile({ rules, journal }: Snapshot): string {
  return `${JSON.stringify({ format: FORMAT, competition: rules.name, entries: journal }, null, 2)}\n`;
}

function readJson(path: string, file: string): unknown {
  try {
    return JSON.parse(decodeText(readFileSync(path)));
  } catch (error) {
    if (error instanceof SyntaxError)
      throw new InputError('This is not an exported journal, or it was cut short.', EXPORT_AGAIN, { file });
    throw new InputError(`It cannot be read (${messageOf(error)}).`, 'Name the file that was exported.', { file });
  }
}

export function readJournalFile(path: string, competition: string): JournalEntry[] {
  const file = basename(path);
  const { data, error } = fileSchema.safeParse(readJson(path, file));
  if (data === undefined) {
    const place = z.core.toDotPath(error.issues[0]?.path ?? []) || 'the top';
    throw new InputError(`This is not an exported journal: something is wrong at ${place}.`, EXPORT_AGAIN, { file });
  }
  if (data.competition !== competition) {
    const cause = `It is the journal of "${data.competition}", and this competition is "${competition}".`;
    throw new InputError(cause, 'Merge only between copies of one competition.', { file });
  }
  const broken = findBrokenLink(data.entries);
  if (broken !== null)
    throw new InputError(`Its chain breaks at entry ${broken + 1}, so it was altered.`, EXPORT_AGAIN, { file });
  return data.entries;
}
