// What a release answered is kept as JSON in which `<time>`, `<number>` and their like stand for what varies.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const FIXTURES = join(import.meta.dirname, '../../fixtures/released');

export const readPinned = (version: string, name: string) =>
  JSON.parse(readFileSync(join(FIXTURES, version, `${name}.json`), 'utf8'));

export const versionsWith = (name: string) =>
  readdirSync(FIXTURES).filter((version) => existsSync(join(FIXTURES, version, `${name}.json`)));

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `<hex64>` stands for 64 hexadecimal digits within a text. */
const HEX_MARK = /<hex(\d+)>/g;
const HEX = /\b([0-9a-f]{8,})\b/;

function fitsText(pinned: string, now: unknown) {
  if (typeof now !== 'string' || pinned === now) return pinned === now;
  const literal = pinned.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.replace(HEX_MARK, '[0-9a-f]{$1}')}$`).test(now);
}

const show = (value: unknown) => JSON.stringify(value).slice(0, 300);

/** The lists of case.yaml's keys and of the audit's rules grow with each new one, and must keep the old in order. */
const CATALOGUE = /^GET (?:authoring\/settings(?: #\d+)?\.answer\.keys|rules(?: #\d+)?\.answer\.auditRules)$/;
const idOf = (item: unknown) => (isMap(item) ? item.id : item);

/** What `now` has lost or changed. It may have more fields, at any depth, but no more items in a list. */
export function breaches(pinned: unknown, now: unknown, path = ''): string[] {
  if (now === undefined) return [`${path} is gone`];
  if (isMap(pinned) && isMap(now))
    return Object.entries(pinned).flatMap(([key, value]) => breaches(value, now[key], path ? `${path}.${key}` : key));
  if (Array.isArray(pinned) && Array.isArray(now)) {
    const known = CATALOGUE.test(path) ? now.filter((item) => pinned.map(idOf).includes(idOf(item))) : now;
    if (pinned.length !== known.length)
      return [`${path} had ${pinned.length} items and has ${now.length}: ${show(now)}`];
    return pinned.flatMap((item, at) => breaches(item, known[at], `${path}[${at}]`));
  }
  // A rule's explanation says "baseline" for "reference", since a control or the other teams may stand in.
  if (path.endsWith('.explanation') && typeof now === 'string' && now.replace("baseline's", "reference's") === pinned)
    return [];
  const fits = typeof pinned === 'string' ? fitsText(pinned, now) : pinned === now;
  return fits ? [] : [`${path} was ${show(pinned)} and is ${show(now)}`];
}

/** One run's answers, with a mark for each hash that a second run gave otherwise. Any other difference stays. */
export function markHashes(one: unknown, other: unknown): unknown {
  if (typeof one === 'string' && typeof other === 'string') {
    const others = other.split(HEX);
    return one
      .split(HEX)
      .map((part, at) => (at % 2 === 1 && part !== others[at] ? `<hex${part.length}>` : part))
      .join('');
  }
  if (Array.isArray(one)) return one.map((item, at) => markHashes(item, other?.[at]));
  if (!isMap(one)) return one;
  return Object.fromEntries(Object.entries(one).map(([key, value]) => [key, markHashes(value, other?.[key])]));
}

const WIDTH = 200;

/** JSON that fills its lines, so that a file stays short and a diff still shows the place. */
export function formatPinned(value: unknown, indent = ''): string {
  const flat = JSON.stringify(value);
  if (typeof value !== 'object' || value === null || (indent !== '' && flat.length <= WIDTH)) return flat;
  const inner = `${indent} `;
  const parts = Object.entries(value).map(
    ([key, item]) => (Array.isArray(value) ? '' : `${JSON.stringify(key)}:`) + formatPinned(item, inner),
  );
  const lines: string[] = [];
  for (const part of parts) {
    const joined = `${lines.at(-1)},${part}`;
    if (indent !== '' && lines.length > 0 && joined.length <= WIDTH && !joined.includes('\n'))
      lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  const body = lines.join(`,\n${inner}`);
  return indent === '' ? `${flat[0]}\n${inner}${body}\n${flat.at(-1)}\n` : `${flat[0]}\n${inner}${body}${flat.at(-1)}`;
}
