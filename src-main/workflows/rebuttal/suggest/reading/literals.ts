import type { Value } from '../space/value.ts';
import type { Literal } from './parse-literal.ts';
import { areAlike, readLists, readRecords, readVariants, readWords, wrap } from './samples.ts';
import { readTexts } from './texts.ts';

// Sequences that always have the same few items are pairs and the like, whose places differ in meaning.
const LONGEST_RECORD = 4;

/** Only literals of one type stand in for each other, so that a call still compiles. */
function typeOf(literal: Literal): string {
  if ('items' in literal) return `${literal.open} ${literal.kind === 'fixed' ? literal.items.length : ''}`;
  return literal.kind === 'number' ? `number ${literal.text.includes('.')} ${literal.suffix}` : literal.kind;
}

function readOneType(literals: readonly Literal[], role: string): Value[] {
  const [first] = literals;
  const texts = literals.flatMap((literal) => ('text' in literal ? literal.text : []));
  if (first === undefined || first.kind === 'constant') return readWords(texts, role);
  if (first.kind === 'number') {
    const numbers = texts.map((text): Value => ({ kind: 'number', role: `${role}/value`, text }));
    return wrap(numbers, role, { close: first.suffix });
  }
  if (!('items' in first)) return wrap(readTexts(texts, `${role}/text`), role, { open: '"', close: '"' });
  const { kind, items, ...rest } = first;
  const spelling = { ...rest, ...(kind === 'tuple' && { closeSingle: ',)' }) };
  const rows = literals.map((literal) => ('items' in literal ? literal.items : []));
  const isRecord = rows.length > 1 && items.length <= LONGEST_RECORD && areAlike(rows, ({ length }) => length);
  return (kind === 'fixed' || isRecord ? readRecords : readLists)(rows, role, readLiterals, spelling);
}

export function readLiterals(literals: readonly Literal[], role: string): Value[] {
  return readVariants(literals, role, typeOf, readOneType);
}
