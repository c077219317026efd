import { groupBy } from '../../../../lib/index.ts';
import { isGroup, partsOf, render, sizeOf, type Value } from './value.ts';

const RUNS = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];
// Fewer different letters than this may be an alphabet of their own, such as ACGT or the hexadecimal ones.
const LEAST_FOR_A_RUN = 8;
// Letters that reach this far are ordinary text, which lacks a rare letter such as z only by chance.
const LEAST_SPAN_OF_ALL_LETTERS = 20;

/** What the tests have in one role. */
export interface Role {
  values: Value[];
  /** The items of all its lists. */
  items: Value[];
  /** Of a number's value or a list's length. */
  least: number;
  most: number;
  /** What a character or a word may be. */
  choices: string[];
}

/** Fills the gaps between the first and the last letter or digit, where many of them occur. */
function alphabetOf(seen: ReadonlySet<string>): string[] {
  const filled = RUNS.flatMap((run) => {
    const places = [...run].flatMap((character, at) => (seen.has(character) ? at : []));
    const span = places.length < LEAST_FOR_A_RUN ? '' : run.slice(places[0], places.at(-1));
    return [...(span.length >= LEAST_SPAN_OF_ALL_LETTERS ? run : span)];
  });
  return [...new Set([...seen, ...filled])];
}

function learnRole(values: Value[]): Role {
  const sizes = values.map(sizeOf);
  const texts = new Set(values.flatMap((value) => (isGroup(value) ? [] : render(value))));
  return {
    values,
    items: values.flatMap((value) => (isGroup(value) ? value.items : [])),
    least: sizes.reduce((a, b) => Math.min(a, b)),
    most: sizes.reduce((a, b) => Math.max(a, b)),
    choices: values[0]?.kind === 'character' ? alphabetOf(texts) : [...texts],
  };
}

export class Roles {
  private readonly byName: Map<string, Role>;

  constructor(seeds: readonly Value[]) {
    const groups = groupBy(seeds.flatMap(partsOf), ({ role }) => role);
    this.byName = new Map([...groups].map(([name, values]) => [name, learnRole(values)]));
  }

  of({ role }: Value): Role {
    const found = this.byName.get(role);
    if (found === undefined) throw new Error(`No test has the role ${role}.`);
    return found;
  }
}
