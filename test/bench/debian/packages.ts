// Real packages from Debian's archive, each with a planted fault. What is fetched stays in the rig's cache.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { writeFiles } from '../../support/files/write-files.ts';

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'patchcourt-rig/debian');
const SOURCES =
  'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main\n';

/** All that the three packages need, so that one image and one chroot serve them. */
export const BUILD_DEPENDENCIES = ['build-essential', 'fakeroot', 'debhelper-compat (= 13)'];

export interface DebianPackage {
  name: string;
  /** The C file that gets the fault. */
  file: string;
}

/** They have no configure script, which alone would take minutes under QEMU. */
export const PACKAGES: DebianPackage[] = [
  { name: 'tree', file: 'list.c' },
  { name: 'figlet', file: 'zipio.c' },
  { name: 'cpufrequtils', file: 'utils/info.c' },
];

export const run = promisify(execFile);

/** A number as `value` is a repair. A name is the fault, or a patch that fails. */
export function withValue(original: string, value: number | string) {
  return `${original}\nconst int bench_variant = ${value};\n`;
}

async function download(name: string, folder: string) {
  const [apt, draft] = [join(CACHE, 'apt'), `${folder}.part`];
  writeFiles(apt, { 'sources.list': SOURCES });
  rmSync(draft, { recursive: true, force: true });
  for (const each of [join(apt, 'lists/partial'), join(apt, 'parts'), draft]) mkdirSync(each, { recursive: true });
  const places = { 'Etc::SourceList': 'sources.list', 'Etc::SourceParts': 'parts', 'State::Lists': 'lists', Cache: '' };
  const options = Object.entries(places).map(([key, path]) => `-oDir::${key}=${join(apt, path)}`);
  await run('apt-get', [...options, 'update']);
  await run('apt-get', [...options, 'source', '--download-only', name], { cwd: draft });
  renameSync(draft, folder);
}

export function dscIn(folder: string) {
  return join(
    folder,
    readdirSync(folder).find((file) => file.endsWith('.dsc')),
  );
}

/** The folder of a package's .dsc and tarballs. */
export async function fetchPackage({ name }: DebianPackage) {
  const folder = join(CACHE, name);
  if (!existsSync(folder)) await download(name, folder);
  return folder;
}
