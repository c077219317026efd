// Debian's own builder, in its unshare mode, which changes nothing on this machine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { findProgram } from '../../../src-main/lib/programs.ts';
import { DEBIAN_ARCHITECTURE, parseArchitecture, type Architecture } from '../../../src-main/model/architecture.ts';
import { bootstrapDebian } from '../../../src-main/sandbox/images/bootstrap.ts';
import { debianRecipe } from '../../../src-main/sandbox/images/debian.ts';
import { writeFiles } from '../../support/files/write-files.ts';
import { BUILD_DEPENDENCIES, CACHE, dscIn, fetchPackage, run, withValue, type DebianPackage } from './packages.ts';

// sbuild does no more than Patchcourt: it neither refreshes its chroot nor checks the packages.
const OPTIONS = [
  '--chroot-mode=unshare',
  '--dist=bookworm',
  ...['apt-update', 'apt-upgrade', 'apt-distupgrade', 'apt-clean', 'run-lintian'].map((step) => `--no-${step}`),
  '--purge-deps=never',
];

export function requireSbuild() {
  const missing = ['sbuild', 'mmdebstrap', 'newuidmap'].find((program) => findProgram(program) === null);
  if (missing) throw new Error(`There is no ${missing}. Install Debian's packages sbuild, mmdebstrap and uidmap.`);
  const { username } = userInfo();
  if (existsSync('/etc/subuid') && `\n${readFileSync('/etc/subuid', 'utf8')}`.includes(`\n${username}:`)) return;
  const ids = '100000-165535';
  throw new Error(`sbuild needs more user ids. Run: usermod --add-subuids ${ids} --add-subgids ${ids} ${username}`);
}

/** An uncompressed chroot with the image's packages and apt. It is made once. */
export async function chrootFor(arch: Architecture) {
  const recipe = debianRecipe([...BUILD_DEPENDENCIES, 'apt'], arch);
  const file = join(CACHE, `${recipe.tag.split(':')[1]}.tar`);
  if (existsSync(file)) return file;
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, 'chroot-'));
  try {
    chmodSync(draft, 0o755);
    const request = { onProgress: () => undefined, signal: new AbortController().signal };
    renameSync(await bootstrapDebian(recipe, arch !== parseArchitecture(process.arch), draft, request), file);
    return file;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Makes the patched source package in `folder`, so that sbuild is handed it ready-made. */
export async function patchPackage(folder: string, subject: DebianPackage, value: number | string) {
  cpSync(await fetchPackage(subject), folder, { recursive: true });
  await run('dpkg-source', ['--no-check', '-x', dscIn(folder), 'source'], { cwd: folder });
  const path = `source/${subject.file}`;
  writeFiles(folder, { [path]: withValue(readFileSync(join(folder, path), 'utf8'), value) });
  await run('dpkg-source', ['--auto-commit', '-b', 'source'], { cwd: folder });
  return folder;
}

/**
 * Whether the package in `folder` builds. Throws if sbuild fails before the build, since that is no verdict. Unpacking
 * and removing the chroot are off the clock, since sbuild's other modes can do without.
 */
export async function sbuild(folder: string, arch: Architecture, chroot: string) {
  const args = [...OPTIONS, `--chroot=${chroot}`, `--arch=${DEBIAN_ARCHITECTURE[arch]}`, '--nolog', dscIn(folder)];
  // A case has one CPU unless it says otherwise. With this home, sbuild reads none of the user's settings.
  const env = { PATH: process.env.PATH, HOME: folder, DEB_BUILD_OPTIONS: 'parallel=1' };
  const child = spawn('sbuild', args, { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const lines: { text: string; atMs: number }[] = [];
  for (const input of [child.stdout, child.stderr])
    createInterface({ input }).on('line', (text) => lines.push({ text, atMs: performance.now() }));
  await once(child, 'close');
  const [first, last, success, failure] = [
    '| Fetch source files',
    'Finished at',
    'Status: successful',
    'Fail-Stage: build',
  ].map((start) => lines.find(({ text }) => text.startsWith(start)));
  if (!first || !last || !(success || failure))
    throw new Error(`sbuild did not get to the build.\n${lines.map(({ text }) => text).join('\n')}`);
  const result = success !== undefined && readdirSync(folder).some((name) => name.endsWith('.deb'));
  return { result, seconds: (last.atMs - first.atMs) / 1000 };
}
