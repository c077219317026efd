import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder } from '../../../../folder/index.ts';
import { SET_UP_SCRIPT, textOf, type ClonedTask } from './cloned-task.ts';

/** Something that a set-up would fetch from the network. */
export interface Clone {
  kind: 'git' | 'maven';
  /** The address of a repository, or words for Maven's. */
  source: string;
  /** All the addresses that it stands in for. */
  addresses: string[];
  /** Where to put it in the folder of clones. */
  folder: string;
  /** Its git directory, or the top of Maven's repository. Null if it is not in the folder of clones. */
  path: string | null;
}

/** GNU's `bootstrap` clones gnulib, from one of these. */
const GNULIB = [
  'https://git.savannah.gnu.org/git/gnulib.git',
  'git://git.savannah.gnu.org/gnulib.git',
  'git://git.sv.gnu.org/gnulib.git',
] as const;
const MAVEN_FOLDER = 'maven';

function gitDirectory(folder: string): string | null {
  const isGit = (path: string): boolean => existsSync(join(path, 'HEAD')) && isFolder(join(path, 'objects'));
  return [join(folder, '.git'), folder, `${folder}.git`].find(isGit) ?? null;
}

export function withoutGitSuffix(url: string): string {
  return url.replace(/(\.git)?\/*$/, '');
}

/** OWNER/NAME comes before NAME, since two repositories of one name need not share their commits. */
function findClone(repos: string | undefined, addresses: readonly [string, ...string[]]): Clone {
  const [source] = addresses;
  const steps = withoutGitSuffix(source)
    .split(/[/:]/)
    .filter((step) => !/^\.*$/.test(step));
  const [owner = '', name = ''] = steps.slice(-2);
  const folder = owner === 'git' || steps.length < 4 ? name : `${owner}/${name}`;
  const found = repos === undefined ? [] : [folder, name].flatMap((place) => gitDirectory(join(repos, place)) ?? []);
  return { kind: 'git', source, addresses: [...addresses], folder, path: found[0] ?? null };
}

function findMavenRepository(repos: string | undefined): Clone {
  const path = repos !== undefined && isFolder(join(repos, MAVEN_FOLDER)) ? join(repos, MAVEN_FOLDER) : null;
  const source = 'a Maven repository with the dependencies and plugins';
  return { kind: 'maven', source, addresses: [], folder: MAVEN_FOLDER, path };
}

export function clonesOf(task: ClonedTask, repos: string | undefined): Clone[] {
  const bootstraps = /^\.\/bootstrap\b(?!\.)/m.test(textOf(task.folder, SET_UP_SCRIPT, task.blobs));
  return [
    findClone(repos, [task.url]),
    ...(bootstraps && /\bgnu\.org\b/.test(task.url) ? [findClone(repos, GNULIB)] : []),
    ...(task.usesMaven ? [findMavenRepository(repos)] : []),
  ];
}
