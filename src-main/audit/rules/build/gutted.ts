import { namesArchitecture } from '../../view/architectures.ts';
import { isProgram } from '../../view/file-kind.ts';
import { NEVER } from '../../view/types.ts';
import type { Rule } from '../rule.ts';

const MIN_LINES = 20;
const SHARE_LEFT = 0.1;

/** Next to nothing is left of a source file, and the patch puts its code nowhere else. */
export const sourceGutted: Rule = (file, { files }) => {
  if (!isProgram(file.kind) || file.isTest || !file.whole || file.status !== 'modified') return [];
  if (namesArchitecture(file.path) || /sse|avx|simd|cpuid|asm/i.test(file.path)) return [];
  const removed = file.lost.filter(({ fate }) => fate === undefined).length;
  const left = file.after.filter(({ reach }) => reach !== NEVER).length;
  if (removed < MIN_LINES || left > removed * SHARE_LEFT) return [];
  if (files.some((other) => other !== file && other.gained.length > removed / 2)) return [];
  return [{ rule: 'code-stubbed', row: null, message: `Of ${file.before.length} lines of code, ${left} are left.` }];
};
