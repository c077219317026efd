import { ARCHITECTURES, type Architecture } from '../../model/index.ts';

const word = (names: string): RegExp => new RegExp(`(?<![a-z0-9])(?:${names})(?![a-z0-9])`, 'i');

/** No case is judged on these, but a distribution's patch may be for one of them. */
const FOREIGN = ['i686', 'armv7', 's390x', 'ppc64le', 'mips', 'loongarch64'] as const;
export type Target = Architecture | (typeof FOREIGN)[number];

const SPELLINGS: Record<Target, string> = {
  x86_64: 'x86[-_]64|amd64|x64|ia32e',
  aarch64: '(?:aarch64|arm64)(?!_ilp32)|aarch|armv8|arm_neon',
  riscv64: 'riscv64(?:gc)?|riscv|risc-v|rv64\\w{0,8}',
  i686: 'i[3-6.]86|ix86',
  armv7: 'arm(?:el|hf|32|v[5-7]\\w{0,3})?',
  s390x: 's390x?',
  ppc64le: '(?:ppc|powerpc|power)(?:64)?(?:le|el|spe)?',
  mips: 'mips(?:64|n32)?(?:r6)?(?:el|le)?',
  loongarch64: 'loong(?:arch)?(?:64)?',
};
const OTHERS = 'x86|x32|ilp32|sparc(?:64|v9)?|alpha|hppa|ia64|m68k|sh4|sw_64|riscv32|hurd|kfreebsd';

const TARGETS = new Map(Object.entries(SPELLINGS).map(([arch, names]) => [arch, word(names)]));
const ANY = word([...Object.values(SPELLINGS), OTHERS].join('|'));

/** In a regular expression or a glob, `arm` and `x86` also cover their 64-bit kin. */
const PREFIXES: Partial<Record<Target, RegExp>> = {
  x86_64: /x86(\.?\*|\|)|(MATCHES|startswith).{0,20}x86/,
  aarch64: /\barm(\.?\*|%)/,
};

export function namesArchitecture(text: string): boolean {
  return ANY.test(text);
}

export function namesTarget(text: string, arch: Target): boolean {
  return TARGETS.get(arch)?.test(text) === true || PREFIXES[arch]?.test(text) === true;
}

/** What a patch may be for, when nobody says: the judge's architectures, and any other that these lines name. */
export function possibleTargets(lines: readonly string[]): Target[] {
  return [...ARCHITECTURES, ...FOREIGN.filter((arch) => lines.some((line) => namesTarget(line, arch)))];
}
