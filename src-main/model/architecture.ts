export const ARCHITECTURES = ['x86_64', 'aarch64', 'riscv64'] as const;
export type Architecture = (typeof ARCHITECTURES)[number];

/** The spelling that Debian and Docker use. */
export const DEBIAN_ARCHITECTURE = {
  x86_64: 'amd64',
  aarch64: 'arm64',
  riscv64: 'riscv64',
} as const satisfies Record<Architecture, string>;

/** Takes the kernel's, Debian's and Node's spellings, in any letter case. */
export function parseArchitecture(name: string): Architecture | null {
  const wanted = name.trim().toLowerCase();
  if (wanted === 'x64' || wanted === 'x86-64') return 'x86_64';
  return ARCHITECTURES.find((arch) => arch === wanted || DEBIAN_ARCHITECTURE[arch] === wanted) ?? null;
}
