import type { Blobs } from '../model/blobs.ts';
import type { CaseVersion } from '../model/roster.ts';
import { loadTree, type Tree } from '../model/tree.ts';

const COPIES_UNNAMED = /^\s*(COPY|ADD)\s(?!.*--from)(.*[\s"])?(\.\/?|\S*[*?]\S*)["\s]+\S/im;

/**
 * Of the files beside case.yaml, the given scripts and what they name, import or copy into an image. Anything else may
 * be the organizer's notes, a solution or a generator of tests.
 */
export function sharedExtras(blobs: Blobs, { extras }: CaseVersion, scripts: readonly (string | undefined)[]): Tree {
  const all = loadTree(blobs, extras);
  const texts = all.flatMap((entry) =>
    entry.kind === 'file' && scripts.includes(entry.path) ? blobs.read(entry.blob).toString() : [],
  );
  if (texts.some((text) => COPIES_UNNAMED.test(text))) return all;
  const code = texts.join('\n').replace(/^\s*#.*/gm, '');
  const modules = [...code.matchAll(/^\s*(?:from|import)\s+(\w+)/gm)].map(([, name]) => `${name}.py`);
  const words = new Set([...code.split(/[^\p{L}\p{N}_.-]+/u), ...modules]);
  return all.filter(({ path }) => scripts.includes(path) || words.has(path.split('/')[0] ?? ''));
}

/** For the organizer to look over: the shared files that are none of the scripts. */
export function noteOnExtras({ id, settings }: CaseVersion, shared: Tree): string[] {
  const scripts = [settings.dockerfile, settings.checker, settings.validator];
  const others = shared.map(({ path }) => path).filter((path) => !scripts.includes(path));
  return others.length === 0 ? [] : [`${id}: these go out with the scripts that use them: ${others.join(', ')}`];
}
