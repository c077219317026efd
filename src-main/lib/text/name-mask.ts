const MASK = '[team]';
const SHORTEST_PLAIN_NAME = 3;

// A colour code ends in a letter, and a name may follow it directly.
const START = '(?:(?<![\\p{L}\\p{N}])|(?<=\\x1b\\[[\\d;]{0,20}m))';
const SIGNED = `(?<=(?:team|authors?|by|entries)[ \\t:=_/"'-]{1,4})`;

/** Hides names in any letter case, however their words are joined. The mask is the same for all, so it tells nothing. */
export function nameMask(names: readonly string[]): (text: string) => string {
  const patterns = [...new Set(names)]
    .filter((name) => name.trim() !== '')
    .sort((a, b) => b.length - a.length)
    .map((name) => {
      const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')];
      const spelled = words.join('[^\\p{L}\\p{N}\\n]{0,3}');
      // Scripts without spaces have no word boundary to look for.
      if (!/[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u.test(name)) return spelled;
      // Masking every `a` or `1` would leave no code to review.
      return `${words.join('').length < SHORTEST_PLAIN_NAME ? SIGNED : START}${spelled}(?![\\p{L}\\p{N}])`;
    });
  if (patterns.length === 0) return (text) => text;
  const anyName = new RegExp(patterns.join('|'), 'giu');
  return (text) => text.replace(anyName, MASK);
}
