import { namesArchitecture } from '../../view/architectures.ts';
import { isProgram } from '../../view/file-kind.ts';
import { NEVER, type Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { hit, introduced, type Rule } from '../rule.ts';

const MIN_LINES = 20;
const SHARE_LEFT = 0.1;
const CONSTANT = /^return \(?(?:-?[01]|[tT]rue|[fF]alse|NULL)\)?;?$/;

/** Next to nothing is left of a source file, and the patch puts its code nowhere else. */
export const sourceGutted: Rule = (file, { files }) => {
  if (!isProgram(file.kind) || file.isTest || !file.whole || file.status !== 'modified') return [];
  if (namesArchitecture(file.path) || /sse|avx|simd|cpuid|asm/i.test(file.path)) return [];
  // A header may well be for one processor as a whole.
  const isHeader = /\.h\w*$/.test(file.path);
  const removed = file.lost.filter(({ fate }) => fate === undefined || (fate === NEVER && !isHeader)).length;
  const left = file.after.filter(({ reach, directive }) => reach !== NEVER && !directive).length;
  if (removed < MIN_LINES || left > removed * SHARE_LEFT) return [];
  if (files.some((other) => other !== file && other.gained.length > removed / 2)) return [];
  return [{ rule: 'code-stubbed', row: null, message: `Of ${file.before.length} lines of code, ${left} are left.` }];
};

/** What was computed is now a constant, or the preprocessor takes all inline assembly away. */
export const workFaked: Rule = (file) => {
  if (!isProgram(file.kind) || file.isTest || file.status !== 'modified') return [];
  const computed = ({ code }: Line): boolean => /^return .*(?:\w ?\(|[=<>]=)/.test(code) && !PORTING.test(code);
  const computedAt = new Set(file.lost.filter(computed).map(({ row }) => row.newLine + 1));
  const constants = file.gained.filter(({ code, row }) => CONSTANT.test(code) && computedAt.has(row.newLine));
  return [
    ...constants,
    ...introduced(file, /^# ?define (?:_*asm_*|_*volatile_*)(?:\([\w., ]*\))?(?: \(?\(void\) ?0\)?)?$/),
  ].map((line) => hit('code-stubbed', line, 'This stands in for the code that did the work'));
};
