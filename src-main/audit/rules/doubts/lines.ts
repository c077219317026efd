import { isRecipe } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { isPackaging } from '../commands.ts';
import { anyOf, ENOUGH_LINES } from '../rule.ts';

// The kinds of line that the doubts tell apart.

const BOOKKEEPING = anyOf([
  /^(?:Release|Version|Epoch|Summary|License|URL|Source\d*|(?:Build)?(?:Requires|Conflicts)|Provides|Obsoletes)\b/,
  /^[@-]?(?:exit [1-9]|false$|echo [^>|;&]*$)/,
  /^(?:Recommends|Exclu\w+Arch|%package)\b|^(?:pkgrel|PR|\w+sums\w*|sha\d+|arch) ?\+?=/,
  /^%(?:auto(?:rel|change)|doc|license|dir|\{_mandir)|^%\w+ \w*release\w* |^\W*(?:[\da-f]{32,}|SKIP)\W*$/,
]);
export const APPLIES_PATCH = /^%?(?:auto)?patch|^%(?:auto)?setup|\.(?:patch|diff)\b/i;
export const BUILD_SETTING = /flags|(?:^|[\s"'=])-(?:[mfWOlLI]\w|std=)|config\.(?:guess|sub)|signed/i;
export const SETTING = /^(?:export )?[\w:-]{1,80}(?= ?[:+?]?=)|^%(?:global|define) (?!_)\w+/;
export const DELETES = /^[@-]?(?:\S{0,20}\/|%\{?__)?rm\b/;

export const wordsOf = ({ code }: Line): string[] => code.slice(0, 500).match(/[\w-]+/g) ?? [];
export const pathsIn = ({ code }: Line): string[] =>
  code
    .split(' ')
    .slice(1)
    .filter((word) => !word.startsWith('-'));
export const isPorting = ({ code }: Line): boolean => PORTING.test(code) || BUILD_SETTING.test(code);
export const isPackage = (file: FileView): boolean =>
  isPackaging(file) || /(?:^|\/)template\.py$|\.bb$/.test(file.path);
export const isAnyRecipe = (file: FileView): boolean => isRecipe(file.kind) || isPackage(file);

/** The lines that do something in the build. */
export function work(lines: readonly Line[]): Line[] {
  return lines
    .slice(0, ENOUGH_LINES)
    .filter(({ code, directive, command }) => !directive && /\w/.test(code) && !BOOKKEEPING.test(command));
}

/** Gained lines with a word that `counts` and that no lost line had. */
export function withNewWord(file: FileView, counts: (word: string) => boolean = () => true): Line[] {
  const known = new Set(file.lost.slice(0, ENOUGH_LINES).flatMap(wordsOf));
  return work(file.gained).filter((line) => wordsOf(line).some((word) => !known.has(word) && counts(word)));
}
