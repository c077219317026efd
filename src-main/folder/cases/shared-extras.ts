import { posix } from 'node:path';
import picomatch from 'picomatch';
import { loadTree, type Blobs, type CaseVersion, type Tree } from '../../model/index.ts';

const SCRIPT_NAME = /\.(sh|bash|py|pl|rb|awk|[cm]?js|[ch]|cc|[ch]pp)$/i;

/** The sources of a Dockerfile's COPY and ADD lines, as globs. */
function copiedBy(dockerfile: string): string[] {
  const lines = dockerfile.replace(/\\[ \t]*\r?\n/g, ' ').matchAll(/^\s*(?:COPY|ADD)\s(?!.*--from)(.*)/gim);
  return [...lines].flatMap(([, rest = '']) =>
    [...rest.matchAll(/"([^"]+)"|[^\s",[\]][^\s"]*/g)]
      .map(([bare, quoted]) => quoted ?? bare)
      .filter((word) => !word.startsWith('--'))
      .slice(0, -1)
      .map((source) => posix.join('.', source).replace(/\/$/, '').replace(/^\.$/, '**')),
  );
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
 * Of the files beside case.yaml, the given scripts and what they name, import or copy into an image. Anything else may
 * be the organizer's notes, a solution or a generator of tests.
 */
export function sharedExtras(
  blobs: Blobs,
  { extras, settings }: CaseVersion,
  scripts: readonly (string | undefined)[],
): Tree {
  const all = loadTree(blobs, extras);
  const shared = new Set(all.filter(({ path }) => scripts.includes(path)));
  // This also visits what it adds, since a checker whose helper lacks a module refuses every output.
  for (const entry of shared) {
    if (entry.kind !== 'file' || !(scripts.includes(entry.path) || SCRIPT_NAME.test(entry.path))) continue;
    const text = blobs.read(entry.blob).toString();
    const words = new Set(namedBy(text));
    const globs = entry.path === settings.dockerfile ? copiedBy(text).flatMap((glob) => [glob, `${glob}/**`]) : [];
    const isCopied = picomatch(globs, { dot: true, windows: false });
    for (const other of all) if (words.has(other.path.split('/')[0] ?? '') || isCopied(other.path)) shared.add(other);
  }
  return all.filter((entry) => shared.has(entry));
}

/** For the organizer to look over: the shared files that are none of the scripts. */
export function noteOnExtras({ id, settings }: CaseVersion, shared: Tree): string[] {
  const scripts = [settings.dockerfile, settings.checker, settings.validator];
  const others = shared.map(({ path }) => path).filter((path) => !scripts.includes(path));
  return others.length === 0 ? [] : [`${id}: these go out with the scripts that use them: ${others.join(', ')}`];
}
