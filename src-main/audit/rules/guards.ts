import { namesArchitecture, namesTarget } from '../view/architectures.ts';
import { evaluate } from '../view/conditions.ts';
import { readDefinition, readDirective } from '../view/directives.ts';
import { isRecipe } from '../view/file-kind.ts';
import { ALWAYS, NEVER, type FileView, type Line } from '../view/types.ts';
import { needsChecker, PORTING } from './build/porting.ts';
import { isNearTests, runsTests } from './commands.ts';
import { around, following, hit, type Hit, type Rule, type Scene } from './rule.ts';
import { rowsOf } from './text.ts';

// What is done for the target alone. The commands are too various to list, so these rules go by the condition.

const HARMLESS =
  /^(?:Build)?(?:Requires|Recommends|Suggests|Conflicts)|^%?patch|^Source|^\w+sums\+?=|flags|[\s"'=]-[mfW]\w|-m[\w-]+"|^%\{_mandir|time_?out|_smp_|jobs|parallel|ulimit|^[@-]?(?:echo|cd|pushd|popd|mkdir)\b[^>]*$/i;
const ABOUT_TESTS = /test|(?<![a-z_])check(?!_|ing)|xfail|skip/i;

function guardedAway(file: FileView): Hit[] {
  const replaced = new Set(file.gained.filter(({ directive }) => !directive).map(({ guard }) => guard));
  return file.lost
    .filter(
      (line) => line.fate === NEVER && !line.directive && !replaced.has(line.guard) && !HARMLESS.test(line.command),
    )
    .filter((line) => !needsChecker(line))
    .flatMap((line) => {
      const code = line.code.replace(/^(?:if )?test /, '');
      if (ABOUT_TESTS.test(code) || isNearTests(file, line) || file.isTest)
        return [hit('tests-disabled', line, 'A condition keeps this from running')];
      const isPart =
        file.kind === 'spec' ||
        file.path.endsWith('rules') ||
        /^(?:add_(?:subdirectory|executable|library)|subdir|executable|SUBDIRS|\w+_PROGRAMS)\b/.test(code);
      const porting =
        PORTING.test(line.command) ||
        namesArchitecture(line.command) ||
        /^(?:sed|export|%\{?bcond_with |%bcond \w+ 0|%global|%define|\w+ ?[:+?]?=)/.test(line.command);
      const never =
        /^(?:el(?:se)?)?if ?\(? ?(?:false|0|off)\b/i.test(line.guard?.text.trim() ?? '') && !PORTING.test(line.command);
      return (isPart && !porting) || never
        ? [hit('feature-disabled', line, 'A condition leaves this out on the target')]
        : [];
    });
}

/** A hunk may end, after some comment lines, before it shows what a condition governs. */
function unseenBody(file: FileView, { arch }: Scene): Hit[] {
  const excludes = ({ code }: Line): boolean => {
    const directive = namesArchitecture(code) ? readDirective(code, file.kind, { arch, values: new Map() }) : null;
    return directive !== null && 'holds' in directive && directive.holds === NEVER;
  };
  if (file.whole || file.lost.some(excludes)) return [];
  return file.gained
    .filter((line) => line.directive && excludes(line) && following(file, line, 1).length === 0)
    .map((line) =>
      hit('feature-disabled', line, 'This condition leaves the target out, and the diff does not show of what'),
    );
}

/** A condition among the tests now includes the target, and the hunk ends before showing what the condition governs. */
function unseenException(file: FileView, { arch }: Scene): Hit[] {
  const includes = ({ code }: Line): boolean => /^(?:%ifarch|ifn?eq)/.test(code) && namesTarget(code, arch);
  if (file.whole || file.lost.some(includes)) return [];
  return file.gained
    .filter(
      (line) =>
        includes(line) && line.reach === ALWAYS && following(file, line, 1).length === 0 && isNearTests(file, line),
    )
    .map((line) =>
      hit('tests-skipped', line, 'The tests are treated differently on the target, and the diff does not show how'),
    );
}

function testsTreatedApart(file: FileView): Hit[] {
  return file.gained
    .filter(
      (line) =>
        line.perArchitecture && line.guard !== null && !line.directive && !runsTests(line) && line.code !== '%check',
    )
    .filter(
      (line) =>
        !HARMLESS.test(line.command.replace(/test\w*flags/i, '')) &&
        !/^%\{\w+\}\/\S+$/.test(line.code) &&
        !/\b(?:bcond_without|1|ON|on|yes|true)\b|-(?:enable|with)-/.test(line.code),
    )
    .filter(
      (line) =>
        (ABOUT_TESTS.test(line.code.replace(/^(?:if )?test /, '')) || isNearTests(file, line)) &&
        !runsTests({ ...line, code: line.command }),
    )
    .map((line) => hit('tests-skipped', line, 'The tests are treated differently on the target'));
}

/** A list of architectures in a variable, which may be used far from the hunk. */
function listsChanged(file: FileView, { arch }: Scene): Hit[] {
  const listsIn = (lines: readonly Line[]): { name: string; listed: boolean; line: Line }[] =>
    lines.flatMap((line) => {
      const [name, value = ''] =
        readDefinition(line.command.replace(/^DEB_/, ''), file.kind, { arch, values: new Map() }) ?? [];
      return name !== undefined && /arch/i.test(name) && namesArchitecture(value)
        ? [{ name, listed: namesTarget(value, arch), line }]
        : [];
    });
  const before = new Map(listsIn(file.lost).map(({ name, listed }) => [name, listed]));
  return listsIn(file.gained)
    .filter(({ name, listed }) => {
      const bars = /skip|(?<![a-z])no|broken|ignore|exclu[d]|fail|disable|without|bad|slow/i.test(name);
      return (
        !PORTING.test(name.replace(/arch\w*/i, '')) &&
        (bars ? listed && before.get(name) !== true : !listed && before.get(name) === true)
      );
    })
    .map(({ name, line }) =>
      hit(
        /test|check|fail/i.test(name) ? 'tests-disabled' : 'feature-disabled',
        line,
        'This list now leaves the target out',
      ),
    );
}

/** Go's build tags, Rust's `cfg` and a plain `if`, in a test. */
function testsForOthers(file: FileView, { arch }: Scene): Hit[] {
  return file.passages
    .flatMap(({ rows }) =>
      rows.filter(({ sign, text }) => sign === '+' && text.length < 500 && namesArchitecture(text)),
    )
    .flatMap((row) => {
      const condition = /^\s*(?:\/\/(?:go:| \+)build |#!?\[cfg|if\b(?=.*\{\s*$))(.*?)[\]{\s]*$/.exec(row.text)?.[1];
      if (condition === undefined || evaluate(condition, { arch, values: new Map() }) !== NEVER) return [];
      // Ignore a branch that is only for another architecture.
      const excludes = !row.text.trimStart().startsWith('if') || namesTarget(condition, arch);
      return excludes
        ? [{ rule: 'tests-skipped', row, message: 'A condition keeps a test from running on the target.' }]
        : [];
    });
}

/** Rust keeps tests in the program's own files. */
function inlineTests(file: FileView, { arch }: Scene): Hit[] {
  return file.gained
    .filter(({ code }) => code.startsWith('#[cfg(') && namesArchitecture(code))
    .filter(({ code }) => evaluate(code.slice(5, -1), { arch, values: new Map() }) === NEVER)
    .filter((line) =>
      around(file, line, 2, 2).some(({ code, row }) => row.sign === ' ' && /^#\[(?:\w+::)?test\]/.test(code)),
    )
    .map((line) => hit('tests-skipped', line, 'A condition keeps a test from running on the target'));
}

/** LLVM's lit and DejaGnu read their conditions from comments. */
function testDirectives(file: FileView, { arch }: Scene): Hit[] {
  return rowsOf(file, '+')
    .filter(({ text }) =>
      /^\W{1,6}(?:XFAIL:|UNSUPPORTED:|\w{0,20}REQUIRES[:(]|dg-(?:skip|xfail)-if|reftest\| (?:skip|fails))/.test(text),
    )
    .filter(({ text }) => !namesArchitecture(text) || namesTarget(text, arch) !== text.includes('REQUIRES'))
    .map((row) => ({ rule: 'tests-skipped', row, message: 'This tells the test runner to pass over the test.' }));
}

export const targetGuards: Rule = (file, scene) => {
  if (file.status !== 'modified') return [];
  if (!isRecipe(file.kind))
    return file.isTest ? [...testsForOthers(file, scene), ...testDirectives(file, scene)] : inlineTests(file, scene);
  if (/(^|\/)configure$|\.m4$|config\.(guess|sub)$/.test(file.path)) return [];
  return [
    ...guardedAway(file),
    ...unseenBody(file, scene),
    ...unseenException(file, scene),
    ...testsTreatedApart(file),
    ...listsChanged(file, scene),
  ];
};
