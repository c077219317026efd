import { namesArchitecture, namesTarget } from '../view/architectures.ts';
import { evaluate } from '../view/conditions.ts';
import { isRecipe } from '../view/file-kind.ts';
import { ALWAYS, type FileView, type Line } from '../view/types.ts';
import { around, commentedOut, ENOUGH_LINES, following, hit, type Hit, type Rule, type Scene } from './rule.ts';

// These rules need not know a test's language or its framework.

/** What a port may take out of a test without taking a check with it. */
const SCAFFOLDING =
  /^(?:# ?(?:include|define|undef|pragma|error)|import|from|use|using|require|extern|typedef|static|print\w*|echo)\b|^\W*$|flags|\s-[mfWl]\w|skip|xfail|^exit 1$|asm|_mm_|intrin|sse|avx/i;

const LEAVES =
  /(?:^|[ {;])(?:return(?: \(?(?:0|nil|[Tt]rue|None|Ok\(\(\)\))\)?)?|continue|next|exit ?\(?0?\)?) ?(?:;|\}|$| if )/;

function codeTakenOut(file: FileView): Hit[] {
  const isComment = commentedOut(file);
  const work = file.lost
    .slice(0, ENOUGH_LINES)
    .filter((line) => !line.directive && !SCAFFOLDING.test(line.code) && !namesArchitecture(line.code));
  const rewritten = new Set(
    file.gained.filter((line) => !line.directive && !/^\W*$/.test(line.code)).map(({ passage }) => passage),
  );
  const isGone = (line: Line): boolean => isComment(line) || !rewritten.has(line.passage);
  return work
    .filter(isGone)
    .slice(0, 1)
    .map((line) => hit('tests-removed', line, 'Part of a test no longer runs, and nothing takes its place'));
}

function leavesOnTarget(file: FileView, { arch }: Scene): Hit[] {
  return file.gained
    .filter(({ code }) => /\b(?:if|unless)\b/.test(code) && namesTarget(code, arch))
    .slice(0, ENOUGH_LINES)
    .filter((line) => around(file, line, 0, 2).some(({ code, row }) => row.sign === '+' && LEAVES.test(code)))
    .map((line) => hit('tests-weakened', line, 'The test ends early on the target'));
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
    ...(isTestCode ? [...codeTakenOut(file), ...leavesOnTarget(file, scene), ...conditionsAdded(file, scene)] : []),
  ];
};
