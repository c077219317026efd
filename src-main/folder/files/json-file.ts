import { z } from 'zod';
import { InputError, messageOf } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import { describeIssue } from '../yaml/schema-issue.ts';
import { readText } from './saved-text.ts';

export const MAX_JSON_BYTES = 256 * MIB;
/** No schema reaches deeper. */
const DEEPEST_KEY = 4;

/** An id or a name, which some files give as a number. */
export const identifier = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string().trim().min(1),
);

export function parseJson(text: string, file: string, firstLine: number = 1): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const line = position === undefined ? null : firstLine + text.slice(0, Number(position)).split('\n').length - 1;
    const why = messageOf(error).replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, '');
    throw new InputError(`This is not valid JSON: ${why}.`, 'Correct it, or export it afresh.', { file, line });
  }
}

export function conformJson<Value>(value: unknown, schema: z.ZodType<Value>, file: string | null): Value {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue === undefined) throw result.error;
  const { cause, cure } = describeIssue(issue);
  // The cure for a wrong type speaks of YAML.
  throw new InputError(cause, issue.code === 'invalid_type' && issue.input !== undefined ? 'Correct it.' : cure, {
    file,
  });
}

/** Gives keys the schemas' lower case and drops empty values, as for YAML. A key that is not seen would be lost silently. */
function plainJson(value: unknown, depth: number): unknown {
  if (depth === 0 || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => plainJson(item, depth - 1));
  const fields = new Map<string, unknown>();
  for (const [written, item] of Object.entries(value)) {
    const key = written.trim().toLowerCase();
    // If two keys differ only in letter case, as names of variables may, the lower-case key is the one that we read.
    if (item !== null && item !== '' && (key === written || !fields.has(key)))
      fields.set(key, plainJson(item, depth - 1));
  }
  return Object.fromEntries(fields);
}

export function readJsonText<Value>(text: string, schema: z.ZodType<Value>, file: string): Value {
  return conformJson(plainJson(parseJson(text, file), DEEPEST_KEY), schema, file);
}

export function readJsonFile<Value>(file: string, schema: z.ZodType<Value>): Value {
  return readJsonText(readText(file, MAX_JSON_BYTES), schema, file);
}
