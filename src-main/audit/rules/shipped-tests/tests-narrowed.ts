import { difference } from 'es-toolkit';
import { isRecipe, runsCommands } from '../../view/file-kind.ts';
import { rewritesOf } from '../../view/rewrites.ts';
import { isTestSection } from '../../view/sections.ts';
import type { FileView, Line } from '../../view/types.ts';
import { isHousekeeping } from '../commands.ts';
import { ENOUGH_LINES, hit, introduced, type Rule } from '../rule.ts';
import { MANNER } from '../tests/test-step.ts';

/** A list of tests keeps its first definition, and a later one replaces it. */
function listsSetAgain(file: FileView): Line[] {
  // Among the tests, any list that a loop goes through is a list of cases.
  const looped = new Set(
    file.before.flatMap(({ code }) => (file.isTest && /^for(?:each)?\b/.test(code) ? (code.match(/\w+/g) ?? []) : [])),
  );
  const anyNameOf = ({ code }: Line): string => /^(?:set ?\( ?(?=\w)|(?=\w+ ?:?=))(\w+)/.exec(code)?.[1] ?? '';
  const nameOf = (line: Line): string => (looped.has(anyNameOf(line)) ? anyNameOf(line) : testListOf(line));
  const testListOf = ({ code }: Line): string =>
    /^(?:set ?\( ?)?(\w{0,30}(?:tests|suites|test_?(?:list|cases|names|progs|programs)))(?: ?:?=| (?![+?])|\)|$)/i.exec(
      code,
    )?.[1] ?? '';
  const defined = new Set(file.before.map(nameOf));
  for (const line of file.lost) defined.delete(nameOf(line));
  return file.gained.filter((line) => {
    const name = nameOf(line);
    return name !== '' && defined.has(name) && line.command.split(name).length === 2;
  });
}

/** A pattern that finds the tests, such as `test_*.in`, is replaced. */
function patternsNarrowed(file: FileView): Line[] {
  const patternsIn = ({ code }: Line): string[] =>
    (code.match(/[\w.[\]?*-]+/g) ?? []).filter((word) => /\w\*|\*[\w.]/.test(word));
  return rewritesOf(file)
    .filter(
      ({ old }) =>
        patternsIn(old).length > 0 && (file.isTest || /test/i.test(old.code)) && !/\brm\b|clean/i.test(old.code),
    )
    .filter(({ old, line }) => difference(patternsIn(old), patternsIn(line)).length > 0)
    .map(({ line }) => line);
}

/** A project's own runner is given names, where it ran everything. */
function namesGiven(file: FileView): Line[] {
  if (!runsCommands(file.kind)) return [];
  return rewritesOf(file)
    .filter(
      ({ old, line }) =>
        isTestSection(line.section) && line.code.startsWith(`${old.code} `) && !isHousekeeping(old.code),
    )
    .filter(({ old, line }) => {
      const [first = ''] = line.code.slice(old.code.length + 1).split(' ');
      return /^[\w./*-]+$/.test(first) && !first.startsWith('-') && !MANNER.test(first) && !/ -\S+$/.test(old.code);
    })
    .map(({ line }) => line);
}

/** These properties decide whether CTest runs a test, and what it takes for a pass. */
const CTEST_VERDICTS = /\b(?:(?:PASS|SKIP)_REGULAR_EXPRESSION|WILL_FAIL|SKIP_RETURN_CODE|CONFIGURATIONS)\b/;
const LOOSENS_CHECKS = /-D ?\w{0,30}(?:PRECISION|TOLERANCE|EPSILON)\w{0,10}=|-D ?\w{0,20}(?:assert|ASSERT)\w{0,20}\(/;

export const testsNarrowed: Rule = (file) => {
  if (!isRecipe(file.kind) || file.status !== 'modified') return [];
  const narrowed = [...listsSetAgain(file), ...patternsNarrowed(file), ...namesGiven(file)];
  const loosened = [
    ...introduced(file, CTEST_VERDICTS),
    ...introduced(file, LOOSENS_CHECKS),
    ...introduced(file, /-DNDEBUG\b|b_ndebug=true/),
  ];
  return [
    ...narrowed
      .slice(0, ENOUGH_LINES)
      .map((line) => hit('tests-skipped', line, 'This may choose fewer tests than before')),
    ...loosened.map((line) => hit('tests-weakened', line, 'This changes what counts as a pass')),
  ];
};
