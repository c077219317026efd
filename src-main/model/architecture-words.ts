// How names of files, symbols and tests show that they belong to one architecture.

const TRIPLET = /(?:x86_64|i[3-6]86|aarch64|riscv64)-(?:(?:pc|unknown|redhat|suse)-)?linux(?:-(?:gnu|musl))?/g;
const MACHINE = /(?<![a-z])(?:x86[-_]64|amd64|x64|aarch64|arm64|riscv64)(?![a-z\d])/gi;
/** These count even inside a word, as in a C++ name. */
const DISTINCT = /(?<![a-z])s?sse\d|S?S[sS][eE]\d|[aA][vV][xX]|[xX]86|[aA]md64|[aA]arch64|[aA]rm64|Neon|NEON/;
const WORD =
  /(?<![a-z])(?:s?sse|mmx(?:ext)?|3dnow|fma[34]|f16c|bmi2|xop|aesni|shani|v?pclmul(?:qdq)?|rdrand|rdtscp?|cpuid|msr|x64|x32|ia32|i[3-6]86|haswell|skylake|neon|asimd|sve2?|pmull|armv[6-9]a?|riscv|rvv)(?![a-z])/i;

/** Replaces triplets and the names of machines, so that a name is the same on every architecture. */
export function withoutArchitecture(name: string): string {
  return name.replace(TRIPLET, 'TRIPLET').replace(MACHINE, 'ARCH');
}

/** Whether it names a machine or an instruction set, as `sum_avx2.o` does. A triplet is no sign: every library lies in one. */
export function isForOneArchitecture(name: string): boolean {
  const rest = name.replace(TRIPLET, '');
  return DISTINCT.test(rest) || WORD.test(rest);
}
