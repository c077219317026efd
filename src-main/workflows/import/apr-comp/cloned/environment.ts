import { readText } from '../../../../folder/index.ts';
import { fileOf, MIB, type Architecture, type ImageSource, type Tree } from '../../../../model/index.ts';
import { imageOf, type ImportJob, type WrittenCase } from '../../plan.ts';
import { findInside } from '../../source-files.ts';
import { textOf, type ClonedTask } from './cloned-task.ts';

export interface Environment {
  /** The set-up's image. */
  source: ImageSource;
  arch: Architecture | null;
  /** The case's image, which is the set-up's with the dependencies that the set-up fetched. */
  settings: WrittenCase;
  /** Beside case.yaml. */
  files: Tree;
}

/** Where a Maven task's image has the folder `dependencies` of its case. */
export const DEPENDENCIES = '/opt/dependencies';
const INSTALL_SCRIPT = 'install_deps';
/** Every set-up clones a repository and reverses a patch. */
const SET_UP_PACKAGES = ['git', 'patch'];
/** Ubuntu 18.04's names that Debian 12 lacks. Python 2 and SQLite 2 are gone. */
const DEBIAN_NAMES = new Map([
  ['libreadline-gplv2-dev', ['libreadline-dev']],
  ['libpython-dev', []],
  ['libsqlite-dev', []],
]);

function aptPackages(script: string): string[] {
  return [...script.replace(/\\[ \t\r]*\n/g, ' ').matchAll(/\bapt(?:-get)? +(?:-\S+ +)*install ([^\n&;|>#]*)/g)]
    .flatMap(([, words = '']) => words.split(/\s+/))
    .filter((word) => /^[a-z0-9][a-z0-9+.-]+$/.test(word))
    .flatMap((name) => DEBIAN_NAMES.get(name) ?? name);
}

/**
 * A task that uses Maven needs the benchmark's own Dockerfile, for Java 11 and for the jars that its private tests run
 * with. Debian 12 has neither. Any other task gets Debian's packages of what the Dockerfile and install_deps name.
 */
export function environmentOf(task: ClonedTask, job: ImportJob): Environment {
  const { blobs, image } = job;
  const file = findInside(task.root, 'Dockerfile');
  const original = file === null ? '' : readText(file, MIB);
  const install = textOf(task.folder, INSTALL_SCRIPT, blobs);
  const arch = /x86.64|amd64|multilib/.test(original + textOf(task.folder, task.build_script, blobs)) ? 'x86_64' : null;
  const named: ImageSource | null = image === undefined ? null : { kind: 'image', name: image };
  const onArch: WrittenCase = arch === null ? {} : { arch };
  if (!task.usesMaven) {
    const packages = [...new Set([...aptPackages(original), ...aptPackages(install), ...SET_UP_PACKAGES])].sort();
    const settings = { ...imageOf(job, packages), ...onArch };
    return { source: named ?? { kind: 'packages', packages }, arch, settings, files: [] };
  }
  const installs = image === undefined && install !== '' ? [fileOf(blobs, INSTALL_SCRIPT, install)] : [];
  const base = [
    image === undefined ? original.trimEnd() : `FROM ${image}`,
    ...installs.flatMap(({ path }) => [`COPY ${path} /opt/`, `RUN bash /opt/${path}`]),
  ];
  const withLines = (lines: string[]): Tree => [fileOf(blobs, 'Dockerfile', `${lines.join('\n')}\n`), ...installs];
  return {
    source: named ?? { kind: 'dockerfile', dockerfile: 'Dockerfile', context: withLines(base) },
    arch,
    settings: { dockerfile: 'Dockerfile', ...onArch },
    files: withLines([...base, `COPY dependencies ${DEPENDENCIES}`]),
  };
}
