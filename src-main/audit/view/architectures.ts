import type { Architecture } from '../../model/architecture.ts';

const word = (names: string): RegExp => new RegExp(`(?<![a-z0-9])(?:${names})(?![a-z0-9])`, 'i');

const SPELLINGS: Record<Architecture, string> = {
  x86_64: 'x86[-_]64|amd64|x64|ia32e',
  aarch64: 'aarch64|arm64|aarch|armv8|arm_neon',
  riscv64: 'riscv64(?:gc)?|riscv|risc-v|rv64\\w{0,8}',
};
const OTHERS =
  'i[3-6.]86|ix86|x86|x32|arm(?:el|hf|32|v[5-7]\\w{0,3})?|s390x?|(?:ppc|powerpc|power)(?:64)?(?:le|el|spe)?|' +
  'mips(?:64|n32)?(?:r6)?(?:el|le)?|sparc(?:64|v9)?|alpha|hppa|ia64|m68k|sh4|loong(?:arch)?(?:64)?|sw_64|riscv32|hurd|kfreebsd';

const TARGETS = { x86_64: word(SPELLINGS.x86_64), aarch64: word(SPELLINGS.aarch64), riscv64: word(SPELLINGS.riscv64) };
const ANY = word([...Object.values(SPELLINGS), OTHERS].join('|'));

export function namesArchitecture(text: string): boolean {
  return ANY.test(text);
}

export function namesTarget(text: string, arch: Architecture): boolean {
  // In a regular expression or a glob, `arm` and `x86` also cover their 64-bit kin.
  const prefix = { x86_64: /x86(\.?\*|\|)|(MATCHES|startswith).{0,20}x86/, aarch64: /\barm\.?\*/, riscv64: null }[arch];
  return TARGETS[arch].test(text) || prefix?.test(text) === true;
}
