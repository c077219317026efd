import type { Architecture, Blobs, ImageSource } from '../../../model/index.ts';
import { packagesDockerfile, textDockerfile } from '../debian.ts';
import { ImageSupplyFault } from '../pull-failure.ts';

/** The GCC of an image. */
interface Toolchain {
  distribution: 'debian' | 'ubuntu';
  release: string;
  major: string;
  triplet: string;
}

/** The files from which `readToolchain` reads. */
export const TOOLCHAIN_FILES = { osRelease: '/usr/lib/os-release', packages: '/var/lib/dpkg/status' };

function installedVersions(status: string): Map<string, string> {
  const installed = status.split('\n\n').filter((paragraph) => /^Status: .* installed$/m.test(paragraph));
  const field = (paragraph: string, name: string): string =>
    new RegExp(`^${name}: (.*)`, 'm').exec(paragraph)?.[1] ?? '';
  return new Map(installed.map((paragraph) => [field(paragraph, 'Package'), field(paragraph, 'Version')]));
}

/** Of several GCCs, the one that `gcc` runs, or else the newest. */
export function readToolchain(files: typeof TOOLCHAIN_FILES, arch: Architecture): Toolchain {
  const distribution = /^ID="?(\w+)/m.exec(files.osRelease)?.[1];
  const release = /^VERSION_CODENAME="?([a-z]+)/m.exec(files.osRelease)?.[1];
  if ((distribution !== 'debian' && distribution !== 'ubuntu') || release === undefined)
    throw new ImageSupplyFault(
      'The image is no release of Debian or Ubuntu, so no cross compiler is known to match it.',
    );
  const versions = installedVersions(files.packages);
  const majors = [...versions.keys()].flatMap((name) => /^gcc-(\d+)$/.exec(name)?.[1] ?? []);
  const usual = /^(?:\d+:)?(\d+)/.exec(versions.get('gcc') ?? '')?.[1];
  const major = majors.find((each) => each === usual) ?? majors.sort((a, b) => Number(b) - Number(a))[0];
  if (major === undefined) throw new ImageSupplyFault("The image does not have its distribution's GCC.");
  return { distribution, release, major, triplet: `${arch}-linux-gnu` };
}

/** An image of the same release for the engine's own architecture, with the cross compiler and the other native tools. */
export function crossToolsSource({ distribution, release, major, triplet }: Toolchain, blobs: Blobs): ImageSource {
  const compiler = `g++-${major}-${triplet.replace('_', '-')}`;
  const packages = [compiler, 'busybox-static', 'bzip2', 'ccache', 'xz-utils', 'zstd'];
  if (distribution === 'debian') return { kind: 'packages', packages, release };
  return { kind: 'dockerfile', ...textDockerfile(packagesDockerfile(`ubuntu:${release}`, { packages }), blobs) };
}
