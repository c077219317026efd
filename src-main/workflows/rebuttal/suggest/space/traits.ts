import { isGroup, isNumber, partsOf, render, type Group } from './value.ts';

export const REPEATS = 'repeats an item';
export const HAS_CYCLE = 'has a cycle';

function classOf(character: string): string {
  return character
    .replace(/^[a-z]$/, 'a')
    .replace(/^[A-Z]$/, 'A')
    .replace(/^\d$/, '0');
}

function isBalanced(text: string): boolean {
  const opened: string[] = [];
  for (const bracket of text.match(/[()[\]{}]/g) ?? []) {
    if ('([{'.includes(bracket)) opened.push(bracket);
    else if (!['()', '[]', '{}'].includes(`${opened.pop()}${bracket}`)) return false;
  }
  return opened.length === 0;
}

/** What follows what is a cheap stand-in for a grammar: it keeps `1h30m` from becoming `h1-m`. */
function traitsOfText(characters: readonly string[]): string[] {
  const text = characters.join('');
  const classes = ['start', ...characters.map(classOf), 'end'];
  const longestNumber = (text.match(/\d+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  return [
    ...classes.slice(1).map((next, at) => `${classes[at]} before ${next}`),
    ...Array.from({ length: longestNumber }, (_, at) => `${at + 1} digits in a row`),
    ...(isBalanced(text) ? [] : ['has an unmatched bracket']),
  ];
}

/** Reads each item's first two numbers as the ends of an edge. */
function hasCycle({ items }: Group): boolean {
  const parents = new Map<string, string>();
  const rootOf = (vertex: string): string => {
    for (let parent = parents.get(vertex); parent !== undefined; parent = parents.get(vertex)) vertex = parent;
    return vertex;
  };
  return items.filter(isGroup).some((edge) => {
    const [from, to] = partsOf(edge).filter(isNumber).slice(0, 2).map(render).map(rootOf);
    if (from === undefined || to === undefined) return false;
    if (from !== to) parents.set(from, to);
    return from === to;
  });
}

/** What a list may do only if a test's list in the same role does. */
export function traitsOf(list: Group): string[] {
  const texts = list.items.map(render);
  if (list.items[0]?.kind === 'character') return traitsOfText(texts);
  return [...(new Set(texts).size < texts.length ? [REPEATS] : []), ...(hasCycle(list) ? [HAS_CYCLE] : [])];
}
