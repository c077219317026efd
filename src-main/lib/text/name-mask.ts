import { escapeRegExp } from 'es-toolkit/string';

const MASK = '[team]';
const SHORTEST_PLAIN_NAME = 3;

// A colour code ends in a letter, and a name may follow it directly.
const START = '(?:(?<![\\p{L}\\p{N}])|(?<=\\x1b\\[[\\d;]{0,20}m))';
const SIGNED = `(?<=(?:team|authors?|by|entries)[ \\t:=_/"'-]{1,4})`;

/** Each way to look for a name gives its pattern, or null for a name that is not looked for. */
const MATCHINGS = {
  /** However its words are joined: "night-owls" also finds NIGHT_OWLS and nightowls. */
  loose(name: string): string | null {
    if (name.trim() === '') return null;
    const words = name.match(/[\p{L}\p{N}]+/gu) ?? [escapeRegExp(name)];
    const spelled = words.join('[^\\p{L}\\p{N}\\n]{0,3}');
    // Scripts without spaces have no word boundary to look for.
    if (!/[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u.test(name)) return spelled;
    // Masking every `a` or `1` would leave no code to review.
    return `${words.join('').length < SHORTEST_PLAIN_NAME ? SIGNED : START}${spelled}(?![\\p{L}\\p{N}])`;
  },
  /** As a whole word, however short. */
  exact: (name: string): string => `(?<![\\p{L}\\p{N}])${escapeRegExp(name)}(?![\\p{L}\\p{N}])`,
  /** As its UTF-8 bytes, in source code that was read as Latin-1. A short name is more likely a variable. */
  bytes(name: string): string | null {
    if (name.length < SHORTEST_PLAIN_NAME) return null;
    return `(?<![a-z0-9])${escapeRegExp(String.fromCharCode(...new TextEncoder().encode(name)))}(?![a-z0-9])`;
  },
};

export interface MaskOptions {
  matching?: keyof typeof MATCHINGS;
  mask?: string;
  /** True leaves the name that was found at this offset of the text as it is. */
  spare?: (found: string, at: number, text: string) => boolean;
}

/** Hides names in any letter case. The mask is the same for every name, so it tells nothing. */
export function nameMask(
  names: readonly string[],
  { matching = 'loose', mask = MASK, spare }: MaskOptions = {},
): (text: string) => string {
  const patterns = [...new Set(names)]
    .sort((a, b) => b.length - a.length)
    .flatMap((name) => MATCHINGS[matching](name) ?? []);
  if (patterns.length === 0) return (text) => text;
  const anyName = new RegExp(patterns.join('|'), 'giu');
  return (text) => text.replace(anyName, (found, at: number) => (spare?.(found, at, text) ? found : mask));
}
