import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { arch as kernelArch, hostname, release } from 'node:os';
import { findProgram, hashValue, OrganizerFault } from '../../lib/index.ts';
import { namesInRelation, parseArchitecture } from '../../model/index.ts';
import { checkRelations } from '../images/debian.ts';
import type { Image, ImageRequest } from '../sandbox.ts';
import findModule from './find-module.py?raw';

const ALWAYS_NEEDED = ['sh', 'tar', 'dd', 'head', 'timeout'];
/** The program that shows a package to be there, where it is not the package's own name. */
const PROGRAM_OF = new Map([
  ['build-essential', 'g++'],
  ['binutils', 'ld'],
  ['coreutils', 'cat'],
  ['debhelper', 'dh'],
  ['debhelper-compat', 'dh'],
  ['default-jdk', 'javac'],
  ['default-jdk-headless', 'javac'],
  ['dpkg-dev', 'dpkg-buildpackage'],
  ['golang', 'go'],
  ['libc6-dev', 'cc'],
  ['ninja-build', 'ninja'],
  ['nodejs', 'node'],
  ['rpm', 'rpmbuild'],
]);

function needsDocker(cause: string): OrganizerFault {
  return new OrganizerFault('needs-docker', `${cause} Start Docker and run again with --runner docker.`);
}

/** Null when it fails. Its environment is as bare as a sandbox's, which hides what is installed under the user's home. */
function outputOf(program: string, args: string[]): Promise<string | null> {
  const env = { PATH: process.env.PATH, PYTHONNOUSERSITE: '1' };
  return new Promise((resolve) => execFile(program, args, { env }, (error, stdout) => resolve(error ? null : stdout)));
}

/** Something that changes when the package does, or null when this machine lacks it. */
async function fingerprintOf(name: string): Promise<string | null> {
  const module = /^python3-(.+)$/.exec(name)?.[1]?.replaceAll('-', '_');
  if (module !== undefined) {
    const origin = await outputOf('python3', ['-c', findModule, module]);
    if (origin !== null) return origin;
    // Debian's packages serve only Debian's own interpreter.
    if (findProgram('python3') !== '/usr/bin/python3') return null;
  }
  const program = findProgram(PROGRAM_OF.get(name) ?? name);
  if (program !== null) return `${program} ${statSync(program).mtimeMs}`;
  const installed = await outputOf('dpkg-query', ['-W', '-f=${db:Status-Status} ${Version}', name]);
  return installed?.startsWith('installed ') ? installed : null;
}

/** Versions are not compared here. A recipe that minds them, as dpkg-buildpackage does, checks them itself. */
async function fingerprintOfAny(relation: string): Promise<string | null> {
  const fingerprints = await Promise.all((namesInRelation(relation) ?? []).map(fingerprintOf));
  return fingerprints.find((fingerprint) => fingerprint !== null) ?? null;
}

/** This machine's tools in place of an image. */
export async function hostImage({ source, arch }: Pick<ImageRequest, 'source' | 'arch'>): Promise<Image> {
  const own = parseArchitecture(kernelArch());
  if (process.platform === 'win32') throw needsDocker('Builds cannot run on Windows itself.');
  if (own === null || (arch ?? own) !== own) {
    throw needsDocker(`The case is for ${arch ?? 'a container'}, and this machine is ${own ?? kernelArch()}.`);
  }
  if (source.kind === 'dockerfile') throw needsDocker("The case's tools come from a Dockerfile.");
  if (source.kind === 'lock') throw needsDocker("The case's tools come from a dependency lock.");
  const names = [...ALWAYS_NEEDED, ...(source.kind === 'packages' ? checkRelations(source.packages) : [])];
  const fingerprints = await Promise.all(names.map(fingerprintOfAny));
  const missing = names.filter((_, index) => fingerprints[index] === null);
  if (missing.length > 0) throw needsDocker(`This machine lacks ${missing.join(', ')}.`);
  const id = `host:${hashValue([hostname(), release(), source, fingerprints])}`;
  return { id, name: "this machine's tools", arch: own, emulated: false, engine: 'host' };
}
