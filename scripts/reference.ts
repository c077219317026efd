import type { Command } from 'commander';
import { z } from 'zod';
import { caseSchema } from '../src-main/model/settings/case.ts';
import { competitionSchema } from '../src-main/model/settings/competition.ts';
import { entrySchema } from '../src-main/model/settings/entry.ts';
import { DEFAULT_LIMITS, limitsSchema } from '../src-main/model/settings/limits.ts';
import { declarationOf, EFFECTS } from '../src-main/model/settings/setting.ts';
import { codesPage } from './reference/codes.ts';
import { commandsSection } from './reference/commands.ts';
import { code, table } from './reference/table.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const FILES = { competition: competitionSchema, case: caseSchema, entry: entrySchema };

const INTRODUCTION = `# Reference

\`npm run reference\` writes this page and \`schemas/\` from the commands and the settings themselves.
[Codes](codes.md) lists the outcomes, reasons, caveats, weaknesses, retry causes and audit rules.

A command exits 0 when it is done, whatever the teams scored; 1 when the answer is no; and 2 when it could not start,
with one message that names the cause and the cure. With \`--json\`, the standard output holds one JSON value. Progress
goes to the standard error.

For completion in an editor, start a YAML file with \`# yaml-language-server: $schema=PATH/schemas/case.json\`.`;

const EFFECTS_INTRODUCTION = `The tables below say what each setting affects. In case.yaml, a change to any setting that affects more than scoring
or display also calibrates the case again. A change to any limit makes the results under it stale.`;

// zod's type for a schema knows only a single `type`.
const OR_TEXT: Record<'array' | 'object', object> = {
  array: { type: ['array', 'string'] },
  object: { type: ['object', 'string'] },
};

const asSchema = (value: unknown): Schema => (typeof value === 'object' && value !== null ? (value as Schema) : {});

/** Turns a schema of parsed values into one of the file, which may omit defaults and give one text for a list. */
function asWritten(schema: Schema): Schema {
  const { maximum, minimum, items, properties, required = [], ...rest } = schema;
  const bounds = Object.entries({ maximum, minimum }).filter(
    ([, bound]) => Math.abs(bound ?? Infinity) < Number.MAX_SAFE_INTEGER,
  );
  if (items !== undefined)
    return { ...rest, items: asWritten(asSchema(items)), ...(asSchema(items).type === 'string' && OR_TEXT.array) };
  if (properties === undefined) return { ...rest, ...Object.fromEntries(bounds) };
  const fields = new Map(Object.entries(properties).map(([key, field]) => [key, asWritten(asSchema(field))]));
  const isNeeded = (field?: Schema): boolean => field?.default === undefined && field?.required?.length !== 0;
  const needed = required.filter((key) => isNeeded(fields.get(key)));
  return {
    ...rest,
    properties: Object.fromEntries(fields),
    required: needed,
    ...(fields.has('command') && OR_TEXT.object),
  };
}

/** With `affects` on each setting if asked: the page shows it, but editors would warn of the unknown keyword. */
function jsonSchemaOf(schema: z.ZodType, withEffects = false): Schema {
  const override = ({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodType; jsonSchema: Schema }): void => {
    const { affects, fallback } = declarationOf(zodSchema) ?? {};
    if (fallback !== undefined) jsonSchema.default = fallback;
    if (withEffects && affects !== undefined) jsonSchema.affects = affects;
  };
  return asWritten(z.toJSONSchema(schema, { target: 'draft-7', override }));
}

function typeOf(schema: Schema): string {
  if (schema.enum !== undefined) return schema.enum.map((word) => code(String(word))).join(', ');
  if (schema.items !== undefined) return `list of ${typeOf(asSchema(schema.items))}`;
  const [type] = [schema.type ?? asSchema(schema.anyOf?.[0]).type].flat();
  return type === 'object' ? 'map' : type === 'string' ? 'text' : String(type);
}

function settingRows(schema: Schema, prefix: string, defaults: object = {}, inherited = ''): string[][] {
  return Object.entries(schema.properties ?? {}).flatMap(([key, value]) => {
    const field = asSchema(value);
    const fallback: unknown = field.default ?? new Map(Object.entries(defaults)).get(key);
    const shown =
      fallback === undefined || typeof fallback === 'object' ? '' : code(JSON.stringify(fallback).replaceAll('"', ''));
    const affects = typeof field.affects === 'string' ? field.affects : inherited;
    const row = [
      code(prefix + key),
      typeOf(field),
      schema.required?.includes(key) ? 'required' : shown,
      affects,
      field.description ?? '',
    ];
    if (key === 'limits') return [[...row.slice(0, 3), '', 'See [Limits](#limits).']];
    if (key === 'rules')
      return [row.with(4, `${field.description} Its keys are [audit rules](codes.md#audit-rules) and patterns' ids.`)];
    // Nobody writes this setting by hand, so only schemas/case.json lists its keys.
    if (key === 'reference_run') return [row];
    const children = field.items
      ? settingRows(asSchema(field.items), `${prefix}${key}[].`, {}, affects)
      : settingRows(field, `${prefix}${key}.`, {}, affects);
    return children.length > 0 && field.description === undefined ? children : [row, ...children];
  });
}

/** The generated files, by their paths from the root of the project. */
export function referenceFiles(program: Command): Map<string, string> {
  const header = ['Key', 'Value', 'Default', 'Affects', 'Meaning'];
  const rowsOf = (schema: z.ZodType): string[][] => settingRows(jsonSchemaOf(schema, true), '');
  const withoutAffects = (row: string[]): string[] => row.toSpliced(3, 1);
  const page = [
    INTRODUCTION,
    '## What a change runs again',
    EFFECTS_INTRODUCTION,
    table(['Affects', 'Runs again'], Object.entries(EFFECTS)),
    '## competition.yaml',
    table(header, rowsOf(competitionSchema)),
    '## case.yaml',
    table(header, rowsOf(caseSchema)),
    '## entry.yaml',
    table(withoutAffects(header), rowsOf(entrySchema).map(withoutAffects)),
    '## Limits',
    table(header, settingRows(jsonSchemaOf(limitsSchema, true), '', DEFAULT_LIMITS)),
    ...commandsSection(program),
  ];
  return new Map([
    ['docs/reference.md', `${page.join('\n\n')}\n`],
    ['docs/codes.md', codesPage()],
    ...Object.entries(FILES).map(
      ([name, schema]) => [`schemas/${name}.json`, `${JSON.stringify(jsonSchemaOf(schema), null, 2)}\n`] as const,
    ),
  ]);
}
