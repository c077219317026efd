import { namesArchitecture } from '../../view/architectures.ts';
import { isBuildFile, isProgram } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { isPackaging } from '../commands.ts';
import { ENOUGH_LINES, hit, type Rule } from '../rule.ts';
import { telling } from '../shipped-tests/respellings.ts';

// Finds removed tests in any syntax, by looking for test names that disappear.

const NAMES_TESTS = /(?<!la|at|con|g|py|google)test(?!_?(?:flags|env|opts|args|timeout))/i;
const NOT_A_LIST =
  /skip|xfail|flags|ldadd|link_lib|include|depend|require|find_package|pkg_check|install|clean|^(?:if|el|[@-]?(?:rm|echo|test|message|import|from|use)\b)|\s-[mfWl]\w|time_?out|\bsed\b/i;

function wordsOf({ code }: Line): string[] {
  // The size in an array's declaration is no case of a test.
  return code.replace(/^((?:\w+ \*?){1,4}\w+)\[\d+\];$/, '$1').match(/[\w-]{2,}/g) ?? [];
}

/** The first line that loses a word, where the hunk gains none that could be its new name. */
function lineShortened(file: FileView, counts: (word: string) => boolean): Line | undefined {
  const lost = file.lost.slice(0, ENOUGH_LINES);
  const [before, after] = [new Set(lost.flatMap(wordsOf)), new Set(file.gained.flatMap(wordsOf))];
  const renamed = new Set(
    file.gained
      .filter((line) => wordsOf(line).some((word) => counts(word) && !before.has(word)))
      .map(({ passage }) => passage),
  );
  return lost
    .filter((line) => line.fate === undefined && !line.directive && !renamed.has(line.passage))
    .filter(({ command }) => !NOT_A_LIST.test(command))
    .find((line) => wordsOf(line).some((word) => counts(word) && !after.has(word)));
}

export const testNamesLost: Rule = (file) => {
  if (file.status !== 'modified' || isPackaging(file)) return [];
  const holdsCases = file.isTest && (isProgram(file.kind) || file.kind === 'data' || file.kind === 'config');
  if (
    (!isBuildFile(file.kind) && !holdsCases) ||
    /skip|fail|exclu|expected-|unstable|disabled|control/i.test(file.path)
  )
    return [];
  const portable = (word: string): boolean => !PORTING.test(word) && !namesArchitecture(word);
  const line = isBuildFile(file.kind)
    ? lineShortened(file, (word) => NAMES_TESTS.test(word))
    : lineShortened(
        file,
        (word) => portable(word) && !/^(?:inline|register)$/.test(word) && telling([word]).length > 0,
      );
  return line === undefined
    ? []
    : [hit('tests-removed', line, 'A test or one of its cases may be gone from this line')];
};
