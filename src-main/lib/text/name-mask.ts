import { deburr, escapeRegExp } from 'es-toolkit/string';

const MASK = '[team]';
const SHORTEST_PLAIN_NAME = 3;
/** A name of this many letters is no accident, even in the middle of a word. */
const SHORTEST_UNMISTAKABLE_NAME = 8;

/** The `i` flag would also blind the patterns below to the capitals of camelCase. */
function inAnyCase(text: string): string {
  return Array.from(text, (letter) => {
    const forms = [letter, letter.toLowerCase(), letter.toUpperCase()].filter((form) => Array.from(form).length === 1);
    return new Set(forms).size > 1 ? `[${[...new Set(forms)].join('')}]` : escapeRegExp(letter);
  }).join('');
}

const OUTSIDE = { before: '(?<![\\p{L}\\p{N}])', after: '(?![\\p{L}\\p{N}])' };
// Between the words of an identifier: otter|Labs, MY|Otter, otter|2, 2|otter.
const JOINT = '(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})';
// A colour code ends in a letter, and a name may follow it directly.
const START = `(?:${OUTSIDE.before}|${JOINT}|(?<=\\x1b\\[[\\d;]{0,20}m))`;
const SIGNED = `(?<=(?:${['team', 'author', 'authors', 'by', 'entries'].map(inAnyCase).join('|')})[ \\t:=_/"'-]{1,4})`;

/** Each way to look for a name gives its patterns. */
const MATCHINGS = {
  /** However its words are joined, and within an identifier: "night-owls" also finds NIGHT_OWLS and myNightOwlsBot. */
  loose: (name: string): string[] => {
    const spellings = [...new Set([name, deburr(name)])].filter((spelling) => spelling.trim() !== '');
    return spellings.map((spelling) => {
      const words = spelling.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').match(/[\p{L}\p{N}]+/gu) ?? [spelling];
      const spelled = words.map(inAnyCase).join('[^\\p{L}\\p{N}\\n]{0,3}');
      const { length } = words.join('');
      // Scripts without spaces have no word boundary to look for.
      if (!/[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u.test(name)) return spelled;
      // Masking every `a` or `1` would leave no code to review.
      if (length < SHORTEST_PLAIN_NAME) return `${SIGNED}${spelled}${OUTSIDE.after}`;
      if (length >= SHORTEST_UNMISTAKABLE_NAME) return spelled;
      // The first lookahead fails at once nearly everywhere, which spares the costly test of the boundary.
      return `(?=${spelled})${START}${spelled}(?:${OUTSIDE.after}|${JOINT})`;
    });
  },
  /** As a whole word, however short. */
  exact: (name: string): string[] => [`${OUTSIDE.before}${inAnyCase(name)}${OUTSIDE.after}`],
};

export interface MaskOptions {
  matching?: keyof typeof MATCHINGS;
  /** What stands in a name's place. A function is given the name as found, its offset and the whole text. */
  mask?: string | ((found: string, at: number, text: string) => string);
}

/** Hides names in any letter case. By default the mask is the same for every name, so it tells nothing. */
export function nameMask(
  names: readonly string[],
  { matching = 'loose', mask = MASK }: MaskOptions = {},
): (text: string) => string {
  const patterns = [...new Set(names)].sort((a, b) => b.length - a.length).flatMap(MATCHINGS[matching]);
  if (patterns.length === 0) return (text) => text;
  const anyName = new RegExp(patterns.join('|'), 'gu');
  return (text) =>
    text.replace(anyName, (found, at: number) => (typeof mask === 'string' ? mask : mask(found, at, text)));
}
