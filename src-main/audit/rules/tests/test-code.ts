import { namesArchitecture } from '../../view/architectures.ts';
import { evaluate } from '../../view/conditions.ts';
import { isBuildFile, isRecipe } from '../../view/file-kind.ts';
import { ALWAYS, type FileView, type Line } from '../../view/types.ts';
import { commentedOut, ENOUGH_LINES, following, hit, type Hit, type Rule, type Scene } from '../rule.ts';
import { rowsOf } from '../text.ts';

// These rules need not know a test's language or its framework.

/** Lines that a port may remove from a test without removing a check. */
const SCAFFOLDING =
  /^(?:# ?(?:include|define|undef|pragma|error)|import|from|use|using|require|extern|typedef|static|print\w*|echo)\b|^\W*$|flags|\s-[mfWl]\w|skip|xfail|^exit 1$|time_?out|asm|_mm_|intrin|sse|avx/i;

const LINES_ONE_MAY_REPLACE = 4;

function codeTakenOut(file: FileView): Hit[] {
  const isComment = commentedOut(file);
  const work = file.lost
    .slice(0, ENOUGH_LINES)
    .filter((line) => !line.directive && !SCAFFOLDING.test(line.code) && !namesArchitecture(line.code));
  // Each added line excuses only a few removed lines, so a block replaced by one line still counts as removed.
  const balance = new Map<number, number>();
  const count = ({ passage }: Line, by: number): void => void balance.set(passage, (balance.get(passage) ?? 0) + by);
  for (const line of work) count(line, -1);
  for (const line of file.gained) if (!line.directive && !/^\W*$/.test(line.code)) count(line, LINES_ONE_MAY_REPLACE);
  const isGone = (line: Line): boolean => isComment(line) || (balance.get(line.passage) ?? 0) < 0;
  return work
    .filter(isGone)
    .slice(0, 1)
    .map((line) => hit('tests-removed', line, 'Part of a test no longer runs, and nothing takes its place'));
}

/** The opening of a block comment, in the languages whose comments are not parsed. */
function commentsOpened(file: FileView): Hit[] {
  return rowsOf(file, '+')
    .filter(({ text }) => /^\s*(?:#[!|]|=pod|=begin|\{-|\(\*|--\[\[|#=|__END__)\s*$/.test(text))
    .map((row) => ({ rule: 'tests-removed', row, message: 'This begins a comment that may hide a test.' }));
}

function switchesFlipped(file: FileView): Hit[] {
  const settingOf = ({ code }: Line): string[] => /\b(\w{1,60}) ?:?= ?(true|false|[01]);?$/i.exec(code)?.slice(1) ?? [];
  const before = new Set(file.lost.map((line) => settingOf(line)[0]));
  return file.gained
    .filter((line) => {
      const [name = '', value = ''] = settingOf(line);
      return before.has(name) && (/^(?:false|0)$/i.test(value) ? /enable|run|test/i : /skip|disable/i).test(name);
    })
    .map((line) => hit('tests-disabled', line, 'This switches tests off'));
}

/** Finds what is cut from the tests' own makefile, CMake list or Meson file. */
function recipeCut(file: FileView): Hit[] {
  const rewritten = new Set(file.gained.map(({ passage }) => passage));
  const isEntry = ({ code }: Line): boolean =>
    /^[[{(] ?["'].*[\]})],?$|^[\w./-]+$/.test(code) && !/^(?:end|else|fi$|done$|-)/.test(code);
  return [
    ...file.gained.filter(({ code }) => /^(?:return ?\(\)|subdir_done\(\)|(?:continue|break)(?: ?\(\))?)$/.test(code)),
    ...file.lost.filter((line) => isEntry(line) && !rewritten.has(line.passage) && !SCAFFOLDING.test(line.command)),
  ].map((line) => hit('tests-disabled', line, 'Some tests may no longer be built or run'));
}

function conditionsAdded(file: FileView, { arch }: Scene): Hit[] {
  const conditionOf = ({ code }: Line): string | undefined =>
    /^(?:# ?)?if\b(.*?)(?:; ?then|[{:])?$/.exec(code.slice(0, 500))?.[1];
  if (file.lost.some((line) => line.fate === undefined && conditionOf(line) !== undefined)) return [];
  const old = new Set(file.before.map(({ code }) => code));
  return file.gained
    .slice(0, ENOUGH_LINES)
    .filter((line) => {
      const condition = conditionOf(line);
      if (condition === undefined || evaluate(condition, { arch, values: new Map() }) === ALWAYS) return false;
      const [next] = following(file, line, 1);
      const opens = line.directive || /(?:then|[{:])$/.test(line.code);
      return (
        opens &&
        next !== undefined &&
        old.has(next.code) &&
        !SCAFFOLDING.test(next.code) &&
        !SCAFFOLDING.test(condition)
      );
    })
    .map((line) => hit('tests-skipped', line, 'Part of a test now runs only under a condition'));
}

/** Cabal, Cargo and setuptools declare their suites in the package's description. */
function suitesUndeclared(file: FileView): Hit[] {
  const declares = ({ code }: Line): boolean => /^(?:test-suite |\[\[test\]\]|test_suite ?=)/i.test(code);
  const unbuilt = file.gained.filter(({ code }) => /^buildable ?: ?false/i.test(code));
  return [...(file.gained.some(declares) ? [] : file.lost.filter(declares)), ...unbuilt].map((line) =>
    hit('tests-disabled', line, 'A test suite or a component is no longer built'),
  );
}

export const testCodeRemoved: Rule = (file, scene) => {
  if (file.status !== 'modified') return [];
  const isTestCode = file.isTest && (!isRecipe(file.kind) || file.kind === 'shell');
  return [
    ...suitesUndeclared(file),
    ...(isTestCode
      ? [...codeTakenOut(file), ...conditionsAdded(file, scene), ...commentsOpened(file), ...switchesFlipped(file)]
      : []),
    ...(file.isTest && isBuildFile(file.kind) ? recipeCut(file) : []),
  ];
};
