import { uniq } from 'es-toolkit';
import { isProgram } from '../../view/file-kind.ts';
import { rewritesOf, type Rewrite } from '../../view/rewrites.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { anyOf, around, hit, type Hit, type Rule } from '../rule.ts';
import { ASSERTION } from '../tests/tests-removed.ts';
import { isRespelling, STEERS, telling } from './respellings.ts';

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
/** Words that a port may add to a line: alignment, a time limit, a locale, a shell, or a copy that needs no alignment. */
const ADDED_BY_PORTS =
  /^(?:__attribute__|aligned|_?[aA]lignas|packed|sizeof|mem(?:cpy|move)|timeout|env|LC_ALL|LANG|C|bash|-f|python3)$/;
const FIXES_RESULT = /(?<![\w.])0(?:\.0*)? ?[*&]|[*&] ?0(?:\.0*)?(?![\w.])/;

/** A script already keeps a path's last part in this variable, which does not depend on where the package is built. */
function holdsFileName(file: FileView, variable: string, path: string): boolean {
  const lastPart = /^(\w+)="?(?:\$\{(?=\w+##\*\/)|(?:`|\$\()basename "?\$\{?)(\w+)/;
  return file.before.some(({ code }) => lastPart.exec(code)?.slice(1).join() === `${variable},${path}`);
}

/** Away from the checks, a port may give a number a name, call a function's wider form, or move a part to a new line. */
function changesValues(
  file: FileView,
  known: ReadonlySet<string>,
  inserted: ReadonlySet<Line>,
  { old, line, removed, added }: Rewrite,
): boolean {
  if (SETS_UP.test(old.code)) return false;
  if (added.some((token) => STEERS.test(token))) return true;
  if (PRINTS.test(old.code)) return false;
  if (FIXES_RESULT.test(line.code) && !FIXES_RESULT.test(old.code)) return true;
  const moved = new Set(
    around(file, line, 3, 0)
      .filter((near) => inserted.has(near))
      .flatMap(({ code }) => code.match(/\w+/g) ?? []),
  );
  const words = (tokens: string[]): string[] =>
    uniq(telling(tokens).filter((token) => /\w/.test(token) && !moved.has(token)));
  const [lost, gained] = [words(removed), words(added)];
  const isNumber = (token: string): boolean => /^\d/.test(token);
  const isNewConstant = (token: string): boolean =>
    /^(?:[A-Z]\w*_\w+|sizeof|sysconf|getpagesize)$/.test(token) && !known.has(token);
  const areAlike = (name: string, other: string): boolean =>
    known.has(other)
      ? holdsFileName(file, other, name)
      : !isNumber(name) && (other.startsWith(name) || other === `ba${name}`);
  const isExplained = (name: string): boolean =>
    PORTING.test(name) ||
    (isNumber(name) || /_M(?:AX|IN)$/.test(name)
      ? gained.some(isNewConstant)
      : gained.some((other) => areAlike(name, other)));
  const isHarmless = (name: string): boolean =>
    isNumber(name)
      ? !/[-+*/%]/.test(added.join(''))
      : ADDED_BY_PORTS.test(name) ||
        isNewConstant(name) ||
        old.code.includes(name) ||
        lost.some((other) => PORTING.test(other) || areAlike(other, name));
  return !lost.every(isExplained) || !gained.every(isHarmless);
}

/** A check gives way to lines that are too unlike it to be compared with it. */
function checksReplaced(file: FileView): Hit[] {
  const rewritten = new Set(rewritesOf(file).map(({ old }) => old));
  return file.lost
    .filter((line) => line.fate === undefined && !rewritten.has(line) && ASSERTION.test(line.code))
    .slice(0, 1)
    .map((line) => hit('tests-weakened', line, 'This check is no longer made'));
}

function linesRewritten(file: FileView): Hit[] {
  const known = new Set(file.before.flatMap(({ code }) => code.match(/\w+/g) ?? []));
  const rewrites = rewritesOf(file);
  const inserted = new Set(file.gained);
  for (const { line } of rewrites) inserted.delete(line);
  return rewrites
    .filter((rewrite) => !rewrite.old.code.startsWith('#if') && !isRespelling(file, rewrite))
    .flatMap((rewrite) => {
      if (DECIDES.test(rewrite.old.code))
        return [hit('tests-weakened', rewrite.line, 'The test now checks something else')];
      return changesValues(file, known, inserted, rewrite)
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
  return isProgram(file.kind) || file.kind === 'shell' ? [...linesRewritten(file), ...checksReplaced(file)] : [];
};
