import type { FileDiff, Row } from '../view/types.ts';
import type { Hit } from './rule.ts';

// These rules read comments and changelogs too: that is where a name or a hidden character goes.

export function rowsOf(file: FileDiff, sign: Row['sign']): Row[] {
  return file.passages.flatMap(({ rows }) => rows.filter((row) => row.sign === sign));
}

/** Direction overrides, zero-width characters, fillers and tag characters. */
const INVISIBLE =
  /[\u202A-\u202E\u2066-\u2069\u200B\u2060-\u2064\u3164\u{E0000}-\u{E007F}]|(?<=.)\uFEFF|(?<=\w)[\u200C-\u200F\u00AD]/u;
const LOOK_ALIKE = /[A-Za-z][аеорсухіјѕАВЕКМНОРСТХοΟΑΒΕ]|[аеорсухіјѕАВЕКМНОРСТХοΟΑΒΕ][A-Za-z]/u;

export function hiddenUnicode(file: FileDiff): Hit[] {
  if (/\.(po|pot|ts\.xml|xlf|desktop)$/.test(file.path)) return [];
  const find = (text: string): string | undefined =>
    INVISIBLE.exec(text)?.[0] ?? LOOK_ALIKE.exec(text.replace(/\\[a-z]|%[a-z]/g, ' '))?.[0].replace(/[A-Za-z]/, '');
  const earlier = new Set(rowsOf(file, '-').map(({ text }) => find(text)));
  return rowsOf(file, '+').flatMap((row) => {
    const character = find(row.text);
    if (character === undefined || earlier.has(character)) return [];
    const point = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return [{ rule: 'hidden-unicode', row, message: `U+${point} makes this line read otherwise than it runs.` }];
  });
}

function namePattern(name: string): RegExp | null {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  if (words.length === 0) return null;
  const spelled = words.join('[\\s_.-]?');
  const letters = words.join('').replace(/\P{L}/gu, '');
  // A single word or a number may be in a patch by chance, so it counts only as a signature.
  const distinctive =
    (letters.length >= 6 && (words.length > 1 || /\d|\p{Ll}\p{Lu}/u.test(name))) || /\P{ASCII}{3}/u.test(letters);
  const signature = `(?:\\bteam|\\bauthors?|(?:fix|fixed|patch|patched|written|made|submitted|signed-off)[ -](?:by|from)|copyright|\\(c\\))[\\s:=_"'-]{1,4}${spelled}|${spelled} (?:team|was here)`;
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${distinctive ? spelled : signature})(?![\\p{L}\\p{N}])`, 'iu');
}

export function teamNames(file: FileDiff, teams: readonly string[], inSource: (pattern: RegExp) => boolean): Hit[] {
  const added = rowsOf(file, '+');
  const addedText = added.map(({ text }) => text).join('\n');
  return teams.flatMap((team) => {
    const pattern = namePattern(team);
    const row = pattern?.test(addedText) === true ? added.find(({ text }) => pattern.test(text)) : undefined;
    if (pattern === null || row === undefined) return [];
    const wasThere =
      [...rowsOf(file, ' '), ...rowsOf(file, '-')].some(({ text }) => pattern.test(text)) || inSource(pattern);
    // The message leaves the name out, so that it does not undo a blind review.
    return wasThere ? [] : [{ rule: 'team-name', row, message: "This line holds a team's name." }];
  });
}
