import { posix } from 'node:path';
import { shellWord } from '../../../lib/index.ts';

export interface RpmDistribution {
  image: string;
  /** Takes packages, or anything else that BuildRequires may name. */
  install: string;
}

const DNF = '$(command -v dnf || echo yum) install -y';
const ZYPPER = 'zypper --non-interactive install --no-recommends';
const REPOSITORIES: [name: RegExp, repository: string][] = [
  [/^fedora/, 'fedora'],
  [/^rocky/, 'rockylinux/rockylinux'],
  [/^alma/, 'almalinux'],
  [/^amazon/, 'amazonlinux'],
  [/^oracle/, 'oraclelinux'],
  [/^openeuler/, 'openeuler/openeuler'],
];

/** Null for a distribution that is not known to use RPM. Both names are in lower case. */
export function rpmDistributionOf(name: string, series: string): RpmDistribution | null {
  if (name.startsWith('opensuse')) {
    const release = /\d+\.\d+/.exec(`${name} ${series}`.slice(0, 200))?.[0];
    const isLeap = release !== undefined || `${name} ${series}`.includes('leap');
    return { image: `opensuse/${isLeap ? 'leap' : 'tumbleweed'}:${release ?? 'latest'}`, install: ZYPPER };
  }
  if (name.startsWith('centos')) {
    const major = /\d+/.exec(series)?.[0];
    const tag = major === undefined ? series : `${Number(major) < 8 ? 'centos' : 'stream'}${major}`;
    return { image: `quay.io/centos/centos:${tag}`, install: DNF };
  }
  const repository = REPOSITORIES.find(([pattern]) => pattern.test(name))?.[1];
  return repository === undefined ? null : { image: `${repository}:${series}`, install: DNF };
}

/**
 * Steps of a Dockerfile. The distribution's own rpm reads the spec, since it knows the macros and the architecture.
 * A dependency that cannot be had may be the very fault of the case, so it is left for rpmbuild to report.
 */
export function installBuildRequires({ install }: RpmDistribution, recipe: string): string {
  const spec = shellWord(`./${posix.basename(recipe)}`);
  return `RUN ${install} rpm-build gcc gcc-c++ make diffutils findutils tar gzip bzip2 xz
COPY source/${posix.dirname(recipe)} /tmp/input
RUN cd /tmp/input && rpmspec --query --buildrequires --define '_sourcedir /tmp/input' ${spec} >/tmp/required \\
 && { xargs -r -d '\\n' ${install} </tmp/required || xargs -r -d '\\n' -n 1 ${install} </tmp/required || true; } \\
 && cd / && rm -r /tmp/input /tmp/required`;
}
