import type * as DockerfileAst from 'dockerfile-ast';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { z } from 'zod';
import {
  loadTree,
  type Blobs,
  type CaseSettings,
  type CaseVersion,
  type Tree,
  type TreeEntry,
  type TreeFile,
} from '../../model/index.ts';
import { insidePath } from '../files/names.ts';
import { storedLock } from './dependency-lock.ts';

const SCRIPT_NAME = /\.(sh|bash|py|pl|rb|awk|[cm]?js|[ch]|cc|[ch]pp)$/i;

/** The paths that a COPY or ADD names, the destination last. */
function pathsOf(instruction: DockerfileAst.Instruction): string[] {
  try {
    // The library's own reading of the JSON form drops the spaces in a name.
    return z.array(z.string()).parse(JSON.parse(instruction.getArgumentsContent() ?? ''));
  } catch {
    const words = instruction.getArguments();
    // The lines of a here-document come as further arguments, and name no files.
    const lastLine = words.find((word) => word.getValue().startsWith('<<'))?.getRange().end.line ?? Infinity;
    return words
      .filter((word) => word.getRange().start.line <= lastLine)
      .map((word) => word.getValue().replace(/^"(.*)"$/, '$1'));
  }
}

/** The sources of a Dockerfile's COPY and ADD lines, as globs. */
function copiedBy(dockerfile: string): string[] {
  // Loaded here, since few commands need it and it is slow to load.
  const { DockerfileParser, Add, Copy } = createRequire(import.meta.url)('dockerfile-ast') as typeof DockerfileAst;
  return DockerfileParser.parse(dockerfile)
    .getInstructions()
    .filter((each) => each instanceof Add || (each instanceof Copy && each.getFromFlag() === null))
    .flatMap((each) => pathsOf(each).slice(0, -1))
    .map((source) => posix.join('.', source).replace(/\/$/, '').replace(/^\.$/, '**'));
}

/** The words of a script, and the files that its imports stand for. */
function namedBy(script: string): string[] {
  const code = script.replace(/^\s*#(?!\s*include).*/gm, '');
  const modules = [...code.matchAll(/^\s*(?:from\s+(\w+)|import\s+(.*))/gm)].flatMap(
    ([, from, list = '']) => from ?? list.split(',').flatMap((item) => /\w+/.exec(item)?.[0] ?? []),
  );
  return [...code.split(/[^\p{L}\p{N}_.-]+/u), ...modules.map((name) => `${name}.py`)];
}

/**
 * Of the files beside case.yaml, the given scripts and what they name, import or copy into an image, and the lock with
 * its packages. Anything else may be the organizer's notes, a solution or a generator of tests.
 */
export function sharedExtras(
  blobs: Blobs,
  { extras, settings }: CaseVersion,
  scripts: readonly (string | undefined)[],
): Tree {
  const all = loadTree(blobs, extras);
  const shared = new Set(all.filter(({ path }) => scripts.includes(path)));
  // The loop also visits the files that it adds, since a checker whose helper lacks a module refuses every output.
  for (const entry of shared) {
    if (entry.kind !== 'file' || !(scripts.includes(entry.path) || SCRIPT_NAME.test(entry.path))) continue;
    const text = blobs.read(entry.blob).toString();
    const words = new Set(namedBy(text));
    const isDockerfile = entry.path === settings.dockerfile || entry.path === settings.source_dockerfile;
    const globs = isDockerfile ? copiedBy(text).flatMap((glob) => [glob, `${glob}/**`]) : [];
    const isCopied = picomatch(globs, { dot: true, windows: false });
    for (const other of all) if (words.has(other.path.split('/')[0] ?? '') || isCopied(other.path)) shared.add(other);
  }
  const locked = new Set(storedLock(blobs, { settings, extras })?.packages.map(({ sha256 }) => sha256));
  const isLocked = (entry: TreeEntry): boolean =>
    entry.path === settings.lock || (entry.kind === 'file' && locked.has(entry.blob));
  return all.filter((entry) => shared.has(entry) || isLocked(entry));
}

/** The files of `meta_data.correct_folder`, by their paths inside it. */
export function correctPrograms(extras: Tree, { meta_data }: CaseSettings): TreeFile[] {
  const folder = meta_data?.correct_folder === undefined ? null : insidePath(meta_data.correct_folder);
  return extras.flatMap((entry) =>
    folder !== null && entry.kind === 'file' && entry.path.startsWith(`${folder}/`)
      ? { ...entry, path: entry.path.slice(folder.length + 1) }
      : [],
  );
}

/** For the organizer to look over: the shared files that are none of the scripts. */
export function noteOnExtras({ id, settings }: CaseVersion, shared: Tree): string[] {
  const scripts = [
    settings.dockerfile,
    settings.source_dockerfile,
    settings.lock,
    settings.checker,
    settings.validator,
  ];
  const others = shared.map(({ path }) => path).filter((path) => !scripts.includes(path));
  return others.length === 0 ? [] : [`${id}: these go out with the scripts that use them: ${others.join(', ')}`];
}
