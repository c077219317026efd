import { z } from 'zod';

// Settings are parsed with YAML's failsafe schema, in which every scalar is text, so that a team called
// `007` or `no` keeps its name. These fields turn that text into what each key means.

export const text = z.string().trim().min(1);

function toNumber(value: unknown): unknown {
  return typeof value === 'string' && /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(value.trim())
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

const glob = text.regex(/^[^“”‘’]/, 'Type plain quotes: YAML takes curly ones for part of the name.');

/** Refuses a list typed without brackets, such as `a/*, b/*`: YAML reads that as one glob, which would match nothing. */
export const globs = z.preprocess((value, context) => {
  if (typeof value !== 'string') return value;
  if (/^-|[,;]\s|,$|\n|\*\s|\s\*/.test(value.trim().replace(/\{[^{}]*\}/g, '{}'))) {
    const message = 'Write several as [a, b] or start each line with "- ". If it is one, write it as ["a"].';
    context.issues.push({ code: 'custom', input: value, message });
  }
  return [value];
}, z.array(glob));

/** Accepts common variants of ISO 8601, such as `2027-01-31 23:59 UTC` and `2027-01-31T23:59:00+0100`. */
function toIsoMoment(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const written = /^([\d-]{10})[T ](\d\d:\d\d)(:[\d.]+)? ?(?:Z|UTC|([+-]\d\d):?(\d\d))$/i.exec(value.trim());
  if (written === null) return value;
  const [, day, time, seconds = ':00', hours, minutes] = written;
  return `${day}T${time}${seconds}${hours === undefined ? 'Z' : `${hours}:${minutes}`}`;
}

/** Any time that people write. It needs its zone: a deadline without one would differ from organizer to organizer. */
export const moment = z.preprocess(
  toIsoMoment,
  z.iso.datetime({
    offset: true,
    error: 'Write a time with its zone, such as 2027-01-31T23:59:00Z.',
  }),
);

/** A `moment` in UTC, with milliseconds. In that form times sort as text, and begin with their day in UTC. */
export const utcMoment = moment.transform((time) => new Date(time).toISOString());
