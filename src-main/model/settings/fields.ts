import { z } from 'zod';

// Settings are parsed with YAML's failsafe schema, in which every scalar is text, so that a team called
// `007` or `no` keeps its name. These fields turn that text into what each key means.

export const text = z.string().trim().min(1);

function toNumber(value: unknown): unknown {
  return typeof value === 'string' && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(value.trim())
    ? Number(value)
    : value;
}

export function numeric(schema: z.ZodNumber): z.ZodType<number> {
  return z.preprocess(toNumber, schema);
}

export const positive = numeric(z.number().positive());
export const positiveWhole = numeric(z.int().positive());
export const count = numeric(z.int().nonnegative());

export const flag = z.union([z.boolean(), z.stringbool()]);

/** One of a few words, in any letter case. */
export function keyword<const Words extends readonly [string, ...string[]]>(words: Words): z.ZodType<Words[number]> {
  return z.preprocess((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), z.enum(words));
}

/** A list, or its one item without the brackets. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item));
}

/** A moment with its time zone: a deadline without one would differ from organizer to organizer. */
export const moment = z.iso.datetime({
  offset: true,
  error: 'Write a time with its zone, such as 2027-01-31T23:59:00Z.',
});
