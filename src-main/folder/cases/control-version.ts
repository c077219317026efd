import { ARCHITECTURES, DEBIAN_ARCHITECTURE, type Architecture, type CaseVersion } from '../../model/index.ts';

/** Turns `foo_*_arm64.deb` into `foo_*_amd64.deb`, and `aarch64-linux-gnu` into `x86_64-linux-gnu`. */
function translateGlob(glob: string, from: readonly Architecture[], to: Architecture): string {
  const names = new Map<string, string>(from.map((arch) => [DEBIAN_ARCHITECTURE[arch], DEBIAN_ARCHITECTURE[to]]));
  for (const arch of from) names.set(arch, to);
  return glob.replace(new RegExp(`(?<![a-z\\d])(?:${[...names.keys()].join('|')})(?![a-z\\d])`, 'g'), (name, at) => {
    // Both the kernel and Debian say riscv64, so the rest of the name tells which is meant.
    const isDebian = name === 'riscv64' && /^riscv64\.(?:[ud]?deb|changes|buildinfo)/.test(glob.slice(at as number));
    return isDebian ? DEBIAN_ARCHITECTURE[to] : (names.get(name) ?? name);
  });
}

/** The case as its control is built: the same source and command, on `source_arch`. Null if it names no control. */
export function controlVersionOf(version: CaseVersion): CaseVersion | null {
  const { settings } = version;
  const { source_arch: arch, source_image: image, source_packages: packages, source_dockerfile: dockerfile } = settings;
  if (arch === undefined) return null;
  const targets = settings.arch === undefined ? ARCHITECTURES : [settings.arch];
  return {
    ...version,
    reference: null,
    settings: {
      ...settings,
      ...((image ?? packages ?? dockerfile) !== undefined && { image, packages, dockerfile }),
      arch,
      artifacts: settings.artifacts.map((glob) => translateGlob(glob, targets, arch)),
    },
  };
}
