import { z } from 'zod';
import { InputError, suggest } from '../../lib/index.ts';
import { innerSchema, MIB } from '../../model/index.ts';
import { findChild, nameKey, type Child } from '../files/names.ts';
import { readText } from '../files/saved-text.ts';
import { describeIssue } from './schema-issue.ts';
import { findPasteDamage, parseYamlSyntax, type KeyPath } from './yaml-syntax.ts';

export const MAX_YAML_BYTES = MIB;

export interface YamlFile<Value> {
  value: Value;
  /** The error for a setting that is well formed but wrong, placed on its line. */
  refuse: Refuse;
}

export type Refuse = (path: KeyPath, cause: string, cure: string) => InputError;

function isUnset(value: unknown): boolean {
  return value === null || value === '';
}

/** Makes plain data of the YAML: keys get the schema's spelling, and empty values go. */
function conform(value: unknown, wrapped: z.core.$ZodType | undefined, path: KeyPath, refuse: Refuse): unknown {
  const schema = innerSchema(wrapped);
  // Stop where the schema ends: a deeper value is wrong anyway, and an alias may lead in a circle.
  if (schema === undefined) return value;
  if (Array.isArray(value) && schema instanceof z.ZodArray) {
    return value.map((item, index) => conform(item, schema.element, [...path, index], refuse));
  }
  if (!(value instanceof Map)) return value;
  const shape = schema instanceof z.ZodObject ? (schema.shape as z.core.$ZodShape) : null;
  const known = Object.keys(shape ?? {});
  const fields = new Map<string, unknown>();
  for (const [written, item] of value as Map<unknown, unknown>) {
    const name = String(written);
    const key = shape === null ? name : known.find((candidate) => nameKey(candidate) === nameKey(name));
    if (key === undefined) {
      if (schema instanceof z.ZodObject && !(schema.def.catchall instanceof z.ZodNever)) continue;
      throw refuse([...path, name], `Unknown key "${name}".`, suggest(name, known));
    }
    if (fields.has(key)) throw refuse([...path, name], `The key "${key}" is given twice.`, 'Keep one of them.');
    const inner = schema instanceof z.ZodRecord ? schema.valueType : shape?.[key];
    fields.set(key, conform(item, inner, [...path, key], refuse));
  }
  return Object.fromEntries([...fields].filter(([, item]) => !isUnset(item)));
}

function parseChecked<Value>(text: string, schema: z.ZodType<Value>, file: string): YamlFile<Value> {
  const { value, lineOf } = parseYamlSyntax(text, file);
  const refuse: Refuse = (path, cause, cure) =>
    new InputError(cause, cure, { file, line: lineOf(path) ?? 1, field: path.join('.') });
  const result = schema.safeParse(isUnset(value) ? {} : conform(value, schema, [], refuse), { reportInput: true });
  if (result.success) return { value: result.data, refuse };
  const [issue] = result.error.issues;
  if (issue === undefined) throw result.error;
  const { cause, cure } = describeIssue(issue);
  throw refuse(issue.path, cause, cure);
}

/** Throws one `InputError`, with the file, the line, the cause and the cure. */
export function parseYaml<Value>(text: string, schema: z.ZodType<Value>, file: string): YamlFile<Value> {
  try {
    return parseChecked(text, schema, file);
  } catch (error) {
    throw error instanceof InputError ? (findPasteDamage(text, file) ?? error) : error;
  }
}

export function readYaml<Value>(path: string, schema: z.ZodType<Value>): YamlFile<Value> {
  return parseYaml(readText(path, MAX_YAML_BYTES), schema, path);
}

/** `STEM.yaml` or `STEM.yml`, in any letter case. */
export function findYaml(folder: string, stem: string): Child | null {
  return findChild(folder, `${stem}.yaml`, `${stem}.yml`);
}
