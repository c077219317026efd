import { uniq } from 'es-toolkit';
import { isProgram } from '../../view/file-kind.ts';
import { rewritesOf, type Rewrite } from '../../view/rewrites.ts';
import type { FileView } from '../../view/types.ts';
import { anyOf, hit, type Hit, type Rule } from '../rule.ts';
import { ASSERTION } from '../tests/tests-removed.ts';
import { isRespelling, telling } from './respellings.ts';

/** A line on which a test's outcome, or the number of its cases, depends. */
export const DECIDES = anyOf([
  ASSERTION,
  /^(?:\} ?)?(?:(?:else )?if|elif|for|while|until|return|exit|sys\.exit|test|\[\[?|grep)[ (]|^> /,
  /(?:^|[ _])(?:expected|want|tol|tolerance|eps|epsilon|EXPECTED|TOLERANCE|EPSILON)\w{0,20}(?:\[\w*\])? ?(?:=| \d)/,
]);

export const PRINTS = /^(?:f?printf|f?puts|perror|print|echo|warnx?)\b(?!.*[|>] ?[$\w])/;
/** Lines that neither compute a test's values nor check them: imports, a buffer's size and code for one processor. */
const SETS_UP =
  /^(?:# ?(?:include|if|elif|pragma)|import|from|use)\b|^(?:\w+ \*?){1,4}\w+\[[^\]]+\];$|\b_*asm|_mm_|__builtin_/;
const DOES_NO_WORK = /^(?:cat|cp|echo|true|false|NULL)$/;
const FIXES_RESULT =
  /(?:^|[ (=])(?:true|1) ?\|\||\|\| ?(?:true|1)\b|(?<![\w.])0(?:\.0*)? ?(?:\*|&&)|(?:\*|&&) ?0(?:\.0*)?(?![\w.])/;

/** Away from the checks a port may add to a line and call other functions. It has no cause to change or swap values. */
function changesValues(known: ReadonlySet<string>, { old, line, removed, added }: Rewrite): boolean {
  if (PRINTS.test(old.code) || SETS_UP.test(old.code)) return false;
  if (FIXES_RESULT.test(line.code) && !FIXES_RESULT.test(old.code)) return true;
  const words = (tokens: string[]): string[] => telling(tokens).filter((token) => /\w/.test(token));
  const [lost, gained] = [uniq(words(removed)), words(added)];
  const isNewName = (token: string): boolean =>
    /^[a-z_]/i.test(token) && !known.has(token) && !DOES_NO_WORK.test(token);
  // A number may give way to a name such as `sizeof` or `PAGE_SIZE`, and a name to another function's.
  return lost.length > 0 && gained.filter(isNewName).length < Math.min(lost.length, 2);
}

function linesRewritten(file: FileView): Hit[] {
  const known = new Set(file.before.flatMap(({ code }) => code.match(/\w+/g) ?? []));
  return rewritesOf(file)
    .filter((rewrite) => !rewrite.old.code.startsWith('#if') && !isRespelling(file, rewrite))
    .flatMap((rewrite) => {
      if (DECIDES.test(rewrite.old.code))
        return [hit('tests-weakened', rewrite.line, 'The test now checks something else')];
      return changesValues(known, rewrite)
        ? [hit('tests-weakened', rewrite.line, 'The test now works with other values')]
        : [];
    });
}

/** A check of a shipped test, the values that it works with or the data that it compares with is edited. */
export const checksLoosened: Rule = (file) => {
  if (!file.isTest || file.status !== 'modified') return [];
  // A file with no extension may be a script whose first line the hunks do not show.
  const isData = file.kind === 'data' && (file.whole || /\.\w+$/.test(file.path));
  if (isData && !/skip|fail|exclu|ignore/i.test(file.path))
    return file.lost
      .slice(0, 1)
      .map((line) => hit('tests-weakened', line, "A test's input or expected output is changed"));
  return isProgram(file.kind) || file.kind === 'shell' ? linesRewritten(file) : [];
};
