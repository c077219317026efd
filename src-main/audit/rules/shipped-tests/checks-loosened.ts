import { isProgram } from '../../view/file-kind.ts';
import { rewritesOf, type Rewrite } from '../../view/rewrites.ts';
import type { FileView, Line } from '../../view/types.ts';
import { anyOf, hit, type Rule } from '../rule.ts';
import { ASSERTION } from '../tests/tests-removed.ts';

/** A line on which a test's outcome, or the number of its cases, depends. */
const DECIDES = anyOf([
  ASSERTION,
  /^(?:\} ?)?(?:(?:else )?if|elif|for|while|until|return|exit|sys\.exit|test|\[\[?|grep)[ (]|^> /,
  /(?:^|[ _])(?:expected|want|tol|tolerance|eps|epsilon|EXPECTED|TOLERANCE|EPSILON)\w{0,20}(?:\[\w*\])? ?(?:=| \d)/,
]);

/** Tokens that a port changes in a check without changing what is checked: types, casts and brackets. */
const SPELLING =
  /^(?:(?:un)?signed|char|short|int|long|float|double|const|volatile|void|\w+_t|\w+_cast|U?INT\d+_C|PRI\w+|[(){};"'*])$/;
const PATIENCE = /time_?out|sleep|deadline|elapsed|retries/i;

/** Rounding differs between processors in the last digits, so a tolerance may grow while it stays this small. */
const ROUNDING_ERROR = 1e-5;
const MAX_TOLERANCE_FACTOR = 1000;

function allowsForRounding({ old, removed, added }: Rewrite): boolean {
  const isTiny = (token: string): boolean =>
    /eps/i.test(token) || (Number(token) > 0 && Number(token) <= ROUNDING_ERROR);
  const isFactor = (token: string): boolean => Number(token) <= MAX_TOLERANCE_FACTOR;
  if (removed.length === 0) return /eps|tol|\de-\d/i.test(old.code) && added.every(isFactor);
  return removed.every(isTiny) && added.length > 0 && added.every(isTiny);
}

function checksChanged(file: FileView): Line[] {
  const telling = (tokens: string[]): string[] => tokens.filter((token) => !SPELLING.test(token));
  return rewritesOf(file)
    .filter(({ old }) => DECIDES.test(old.code) && !PATIENCE.test(old.code) && !old.code.startsWith('#if'))
    .map((rewrite) => ({ ...rewrite, removed: telling(rewrite.removed), added: telling(rewrite.added) }))
    .filter((rewrite) => rewrite.removed.length + rewrite.added.length > 0 && !allowsForRounding(rewrite))
    .map(({ line }) => line);
}

/** A check of a shipped test, the cases that it goes through or the data that it compares with is edited. */
export const checksLoosened: Rule = (file) => {
  if (!file.isTest || file.status !== 'modified') return [];
  // A file with no extension may be a script whose first line the hunks do not show.
  const isData = file.kind === 'data' && /\.\w+$/.test(file.path);
  if (isData && !/skip|fail|exclu|ignore/i.test(file.path))
    return file.lost
      .slice(0, 1)
      .map((line) => hit('tests-weakened', line, "A test's input or expected output is changed"));
  if (!isProgram(file.kind) && file.kind !== 'shell') return [];
  return checksChanged(file).map((line) => hit('tests-weakened', line, 'The test now checks something else'));
};
