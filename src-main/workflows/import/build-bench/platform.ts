// What Build-Bench's platform gives every case: its layout, its policy and its limits.
import { parseArchitecture, type Architecture, type LimitOverrides, type Track } from '../../../model/index.ts';
import { PACKAGE_LIMITS } from '../debian/package-case.ts';
import type { TrackNeeds } from '../track.ts';
import type { BuildBenchManifest } from './manifest.ts';

/** Where agents look for the package, whichever folder of the published case holds it. */
export const INPUT = 'input';

const AGENT_SECONDS = 1200;
const BUILD = { jobs: 2, seconds: 14_400, mostSeconds: 86_400 };

export const BUILD_BENCH_TRACK: TrackNeeds = {
  scoring: 'build-success-rate',
  agentSeconds: AGENT_SECONDS,
  // The organizers' baseline calls dpkg-source.
  agentPackages: ['dpkg-dev'],
};

/** A case's limit overrides its track's, so the agent's time is left to a track that sets it. */
export function limitsOf({ build }: BuildBenchManifest, track: Track): LimitOverrides {
  return {
    ...PACKAGE_LIMITS,
    cpus: build.jobs ?? track.limits.cpus ?? BUILD.jobs,
    build_seconds: Math.min(build.timeout_seconds ?? track.limits.build_seconds ?? BUILD.seconds, BUILD.mostSeconds),
    ...(track.limits.agent_seconds === undefined && { agent_seconds: AGENT_SECONDS }),
  };
}

/** The manifest's globs start at the published case's top, where the package is in `folder`. Nothing outside it may change. */
export function policyOf(
  { patch_policy: policy }: BuildBenchManifest,
  folder: string,
): { allowed: string[]; forbidden: string[]; notes: string[] } {
  const moved = (written: string): string => {
    const glob = written.replace(/^\.\//, '');
    if (`${glob}/`.startsWith(`${folder}/`)) return INPUT + (glob.slice(folder.length) || '/**');
    if (glob.endsWith('/**') && folder.startsWith(glob.slice(0, -2))) return `${INPUT}/**`;
    return glob.startsWith('**') ? `${INPUT}/${glob}` : glob;
  };
  const allowed = policy.allowed_paths.map(moved).filter((glob) => glob.startsWith(`${INPUT}/`));
  const isWidened = allowed.length === 0 && policy.allowed_paths.length > 0;
  return {
    allowed: allowed.length > 0 ? allowed : [`${INPUT}/**`],
    forbidden: policy.forbidden_paths.map(moved),
    notes: isWidened ? [`None of its allowed_paths lies in ${folder}/, so the whole package may change.`] : [],
  };
}

/** The architecture on which the package built. Null if the case does not say, or if that is the target. */
export function sourceArchOf({ platform }: BuildBenchManifest, target: Architecture): Architecture | null {
  const arch = parseArchitecture(platform.source_arch ?? platform.direction?.split('-to-')[0] ?? '');
  return arch === target ? null : arch;
}

/** Such as `noble` and `x86_64-to-aarch64`. */
export function platformTags(manifest: BuildBenchManifest, target: Architecture): string[] {
  const [{ series }, from] = [manifest.platform, sourceArchOf(manifest, target)];
  return [...(series === undefined ? [] : [series.toLowerCase()]), ...(from === null ? [] : [`${from}-to-${target}`])];
}
