import picomatch from 'picomatch';
import { parseArchitecture, type Architecture, type Artifact, type Failure } from '../../model/index.ts';

const ANY_MACHINE = ['all', 'noarch', 'src'];
/** An empty stamp or log is a fair artifact. An empty library or archive never is. */
const NEVER_EMPTY = /\.(?:a|o|ko|so(?:\.\d+)*|tar(?:\.\w+)?|tgz|zip|jar|whl)$/i;

function defectOf({ path, bytes, defect }: Artifact): string | null {
  return defect ?? (bytes === 0 && NEVER_EMPTY.test(path) ? 'it is empty' : null);
}

function describeForeign(
  { path, architectures, declaredArchitecture: declared }: Artifact,
  arch: Architecture,
): string | null {
  if (declared !== null && !ANY_MACHINE.includes(declared) && parseArchitecture(declared) !== arch) {
    return `${path} is a package for ${declared}`;
  }
  // BPF runs in the kernel of any machine.
  const foreign = architectures.filter((name) => name !== arch && name !== 'bpf');
  return foreign.length === 0 ? null : `${path} holds machine code for ${foreign.join(' and ')}`;
}

/** Every glob must match a sound file, and no artifact may be for another machine. */
export function checkArtifacts(globs: string[], artifacts: Artifact[], arch: Architecture): Failure | null {
  for (const glob of globs) {
    const matches = picomatch(glob, { dot: true, windows: false });
    const matched = artifacts.filter(({ path }) => path === glob || matches(path));
    if (matched.some((artifact) => defectOf(artifact) === null)) continue;
    const [broken] = matched;
    const detail = broken === undefined ? '' : ` ${broken.path} does not count: ${defectOf(broken)}.`;
    return { reason: 'missing-artifact', message: `The build did not produce ${glob}.${detail}` };
  }
  for (const artifact of artifacts) {
    const foreign = describeForeign(artifact, arch);
    if (foreign !== null) return { reason: 'wrong-architecture', message: `${foreign}, but the target is ${arch}.` };
  }
  return null;
}
