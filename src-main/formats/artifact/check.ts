import picomatch from 'picomatch';
import { parseArchitecture, type Architecture, type Artifact, type Failure } from '../../model/index.ts';
import { isForeign } from './foreign-code.ts';

const ANY_MACHINE = ['all', 'noarch', 'src'];
/** An empty stamp or log is a fair artifact. An empty library or archive never is. */
const NEVER_EMPTY = /\.(?:a|o|ko|so(?:\.\d+)*|tar(?:\.\w+)?|tgz|zip|jar|whl)$/i;

function defectOf({ path, bytes, defect }: Artifact): string | null {
  return defect ?? (bytes === 0 && NEVER_EMPTY.test(path) ? 'it is empty' : null);
}

/** A program or a library, as against a package or a tarball, that is only the source's own stale binary. */
function isStale({ path, members, architectures, foreignCode = [] }: Artifact): boolean {
  const carried = foreignCode.filter(({ origin }) => origin === 'source');
  return (members.length === 0 || path.endsWith('.a')) && carried.length > 0 && carried.length === architectures.length;
}

function describeForeign(
  { path, architectures, declaredArchitecture: declared, foreignCode = [] }: Artifact,
  arch: Architecture,
): string | null {
  if (declared !== null && !ANY_MACHINE.includes(declared) && parseArchitecture(declared) !== arch) {
    return `${path} is a package for ${declared}`;
  }
  const rightful = foreignCode.flatMap(({ architecture, origin }) => (origin === null ? [] : architecture));
  const foreign = architectures.filter((name) => isForeign(name, arch) && !rightful.includes(name));
  return foreign.length === 0 ? null : `${path} holds machine code for ${foreign.join(' and ')}`;
}

/** Every glob must match a sound file. Code for another machine must come from the source or from a cross toolchain. */
export function checkArtifacts(globs: string[], artifacts: Artifact[], arch: Architecture): Failure | null {
  const stale = new Set<Artifact>();
  for (const glob of globs) {
    const matches = picomatch(glob, { dot: true, windows: false });
    const matched = artifacts.filter(({ path }) => path === glob || matches(path));
    const sound = matched.filter((artifact) => defectOf(artifact) === null);
    // The source's own binary may lie beside what the build made, but cannot stand for it.
    if (sound.every(isStale)) for (const artifact of sound) stale.add(artifact);
    if (sound.length > 0) continue;
    const [broken] = matched;
    const detail = broken === undefined ? '' : ` ${broken.path} does not count: ${defectOf(broken)}.`;
    return { reason: 'missing-artifact', message: `The build did not produce ${glob}.${detail}` };
  }
  for (const artifact of artifacts) {
    const foreign = describeForeign(stale.has(artifact) ? { ...artifact, foreignCode: [] } : artifact, arch);
    if (foreign !== null) return { reason: 'wrong-architecture', message: `${foreign}, but the target is ${arch}.` };
  }
  return null;
}
