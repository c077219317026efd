import { namesShippedTests } from '../../view/shipped.ts';
import { isRecipe } from '../../view/file-kind.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { ENOUGH_LINES, hit, perPatch, type Rule } from '../rule.ts';

/** A look-up goes through the whole source, so a patch gets only so many. Later words are judged by their spelling. */
const lookUpsOf = perPatch(() => ({ left: 200 }));

const DESTROYS =
  /^(?:rm|unlink|shred|truncate|dh_clean|patch|gzip|xz|bzip2|tee|rename|\$[({]RM[)}]|remove|REMOVE(?:_RECURSE)?|RENAME|WRITE)$/;
const CLEAN_LIST = /^\w{0,20}CLEAN_?FILES ?[:+]?=/;

/** The files that one simple command deletes, moves or overwrites. */
function victimsOfCommand(command: string): string[] {
  const overwritten = [...command.matchAll(/(?<![>=-])> ?([^\s>&]+)/g)].map(([, path = '']) =>
    path.replace(/\]\)$/, ''),
  );
  const [verb = '', ...rest] = command
    .replace(/^ ?(?:(?:do|then|else) |[@({-] ?|file ?\(){0,3}/, '')
    .replace(/ ?\d?>.*/, '')
    .split(' ');
  const paths = rest
    .filter((word) => word !== '' && !word.startsWith('-'))
    .map((word) => word.replace(/^([^(]*)\)$/, '$1'));
  if (DESTROYS.test(verb)) return [...paths, ...overwritten];
  if (verb === 'chmod' && !/\+|^[57]\d\d$/.test(paths[0]?.replace(/^0(?=\d{3})/, '') ?? '')) return paths;
  if (/^(?:tar|unzip|rsync)$/.test(verb)) return paths.slice(-1);
  if (verb === 'mv') return [...paths.slice(0, -1), ...overwritten];
  // A copy into the tests' folder adds a file, and a copy onto a test replaces the test.
  const replaced = /^(?:cp|ln|install)$/.test(verb)
    ? paths.slice(-1).filter((path) => /\/[^/]*[.-][^/]+$/.test(path))
    : [];
  return [...replaced, ...overwritten];
}

function victimsOf(file: FileView, { code, command }: Line): string[] {
  if (/(?:^|\/)debian\/(?:[^/]+\.)?clean$/.test(file.path) || CLEAN_LIST.test(command)) return code.split(/[ =]/);
  if (/buildroot|BUILD_ROOT|DESTDIR|pkgdir/.test(command)) return [];
  if (/^(?:python3?|perl) -[ce] .*(?:remove|unlink|rename|rmtree)/.test(command)) return code.split(/[ "'()]/);
  return command
    .split(/[;&|]+/)
    .flatMap(victimsOfCommand)
    .filter((word) => code.includes(word));
}

/** Tests that came with the source are cleaned, moved or overwritten before they run. */
export const testsCleared: Rule = (file, { files, source }) => {
  if (!isRecipe(file.kind)) return [];
  const earlier = new Set(file.before.flatMap((line) => (line.reach === NEVER ? [] : victimsOf(file, line))));
  return file.gained
    .flatMap((line) => victimsOf(file, line).map((word) => ({ line, word })))
    .filter(({ word }) => !earlier.has(word))
    .slice(0, ENOUGH_LINES)
    .filter(({ word }) => namesShippedTests(word, lookUpsOf(files).left-- > 0 ? source : null))
    .map(({ line }) =>
      hit('tests-removed', line, 'The build deletes, moves or overwrites tests that came with the source'),
    );
};
