import { MAYBE, type Line } from '../../view/types.ts';
import { anyOf } from '../rule.ts';

/** What only some processors have, or what chooses how to build rather than what. Leaving it out is porting. */
export const PORTING = anyOf(
  [
    /s?sse(?![a-z])|avx|mmx|[xy]mm|3dnow|simd|neon|sve|rvv|altivec|vsx|asm|assembl|intrin|native|x86|intel|cpu(?![a-z])|cpu(?:id|info|feat)|aesni|pclmul|fma|popcnt|f16c|vector/,
    /optimi[sz]|lto|pgo|(?<![a-z])ipo|interproc|pch|precomp|werror|warn|fatal|pedantic|strict|flags|rpath|silent|dependency|maintainer|debug|strip/,
    /(?<![a-z])(?:pi[ce]|cet|m?arch|m?32|m?64)(?![a-z])|harden|stack|relro|valgrind|sanitiz|[atu]san|gold|mold|lld|clang|jit|multi-?(?:lib|os|arch)|quadmath|float128/,
    /bundled|system(?!d)|vendor|internal|download|fetch|cache|bootstrap|verbose|cgo|unity[-_]?build|(?<![a-z])unity(?![\w/])|coverage|profil|lib64|static/,
    /(?:je|tc)malloc|unwind|numa|dmi(?![a-z])|mkl|ipp(?![a-z])|mfx|vpl|qsv|psm|atomic/,
    /align|endian|long_?double|rdtsc|fpu|x87|iopl|sys_io/,
  ],
  'i',
);

/** The line ran only with a memory checker, which not every processor has. */
export function needsChecker({ reach, guard }: Line): boolean {
  return reach === MAYBE && /valgrind|sanitiz/i.test(guard?.text ?? '');
}
