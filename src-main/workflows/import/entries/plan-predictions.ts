import { basename, dirname, extname } from 'node:path';
import { z } from 'zod';
import { conformJson, identifier, MAX_JSON_BYTES, parseJson, readText } from '../../../folder/index.ts';
import { InputError } from '../../../lib/index.ts';
import { fileOf } from '../../../model/index.ts';
import { ImportPlan, type ImportJob } from '../plan.ts';
import { planOffers, type Offer } from './offers.ts';

const MAX_PREDICTIONS = 100_000;

const predictionSchema = z.object({
  instance_id: identifier,
  model_name_or_path: identifier.nullish(),
  model_patch: z.string().nullable(),
});

/** A prediction is parsed only when its turn comes, so that one bad line stops no other. */
type Row = [name: string, read: () => unknown];

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function rowsOfDocument(document: unknown, file: string): Row[] {
  if (Array.isArray(document)) return document.map((row: unknown, index) => [`item ${index + 1}`, () => row]);
  if (!isRecord(document))
    throw new InputError('This holds no predictions.', 'Give a list, a map or JSON Lines.', { file });
  if (Object.keys(document).some((key) => /^(instance_id|model_patch)$/i.test(key)))
    return [['line 1', () => document]];
  return Object.entries(document).map(([id, row]) => [id, () => (isRecord(row) ? { instance_id: id, ...row } : row)]);
}

function rowsOf(text: string, file: string): Row[] {
  let document: unknown;
  try {
    document = parseJson(text, file);
  } catch (error) {
    // JSON Lines has whole records that start in the first column; a broken document has none.
    if (!/^\{.*\}\s*$/m.test(text)) throw error;
    const lines = text.split('\n').map((line, index) => ({ line, number: index + 1 }));
    return lines
      .filter(({ line }) => line.trim() !== '')
      .map(({ line, number }) => [`line ${number}`, () => parseJson(line, file, number)]);
  }
  return rowsOfDocument(document, file);
}

function lowerKeys(row: unknown): unknown {
  return isRecord(row)
    ? Object.fromEntries(Object.entries(row).map(([key, value]) => [key.trim().toLowerCase(), value]))
    : row;
}

/** SWE-bench's predictions: each model becomes a team, and each instance names a case. */
export async function planPredictions(job: ImportJob): Promise<ImportPlan> {
  const { source, blobs, caseIds, team: named, prefix = '' } = job;
  const rows = rowsOf(readText(source, MAX_JSON_BYTES), source);
  if (rows.length === 0 || rows.length > MAX_PREDICTIONS) {
    throw new InputError(`It has ${rows.length} predictions.`, `Give 1 to ${MAX_PREDICTIONS}.`, { file: source });
  }
  const plan = new ImportPlan(dirname(source));
  const offers: Offer[] = [];
  const counts = new Map<string, number>();
  for (const [name, read] of rows) {
    await plan.attempt(name, () => {
      const row = conformJson(lowerKeys(read()), predictionSchema, null);
      const team = named ?? row.model_name_or_path ?? basename(source, extname(source));
      const key = JSON.stringify([team, row.instance_id.toLowerCase()]);
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      // An empty diff keeps a model that fixed nothing in the ranking.
      const patch = row.model_patch?.trim() ? row.model_patch : '';
      offers.push({ team, case: prefix + row.instance_id, file: fileOf(blobs, `${count}.diff`, patch) });
    });
  }
  await planOffers(plan, offers, caseIds);
  for (const { tree, notes } of plan.folders) {
    if (tree.length > 1) notes.push('It has several predictions, numbered in the order of the file.');
  }
  return plan;
}
