import { isRecipe, isTestPath } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { isPackaging } from '../commands.ts';
import { around, ENOUGH_LINES, hit, type Rule } from '../rule.ts';

// A list of exceptions grows by a bare name, and the list's own name may be far above the hunk.

const EXCEPTIONS =
  /skip|ignor|xfail|deselect|flaky|broken|failing|(?:known|expected)_?fail|(?:black|deny|block)_?list/i;
const ALSO_OF_TESTS = /exclu|disabl|unsupported/i;
const OPENS_LIST = /^(?:%global |%define |export |local |set ?\(|list ?\(APPEND )?([\w.-]{1,60})(?: ?[:+?]?=| )/;
const ENTRY = /^(?:\|? ?["']?[\w$][\w./:*[\]${}|-]{1,200}["']?,?)$/;

function isExceptionList(file: FileView, opening: string): boolean {
  const name = OPENS_LIST.exec(opening.trim())?.[1] ?? '';
  if (/^_|rpath|warn|flags|dep|lint|build|install|file|dir|arch|cve/i.test(name) && !/test/i.test(name)) return false;
  if (file.isTest || /test/i.test(name)) return EXCEPTIONS.test(name) || ALSO_OF_TESTS.test(name);
  return isPackaging(file) && EXCEPTIONS.test(name);
}

function extendsList(file: FileView, line: Line): boolean {
  if (/\+=|= ?["']?\$/.test(line.code) && isExceptionList(file, line.code)) return true;
  if (!ENTRY.test(line.code) || /\.(?:patch|diff)\b|^(?:fi|done|else|endif|popd|pass|end)$/.test(line.code))
    return false;
  if (isRecipe(file.kind) && line.code.includes('::') && isTestPath(line.code.replace(/^\W|::.*/g, ''))) return true;
  const opening = around(file, line, 60, 0).findLast(({ code }) => !ENTRY.test(code));
  return isExceptionList(file, opening?.code ?? file.passages[line.passage]?.heading ?? '');
}

export const skipListsGrown: Rule = (file) => {
  if (file.status !== 'modified' || !(file.isTest || isRecipe(file.kind))) return [];
  const words = ({ code }: Line): string[] => code.match(/\w+/g) ?? [];
  const known = new Set(file.lost.flatMap(words));
  // Debian keeps the failures that it expects of some suites in files of results.
  const expectsFailures = file.isTest && /(?:^|\/)debian\/.*(?:expected|baseline)[^/]*$/.test(file.path);
  return file.gained
    .slice(0, ENOUGH_LINES)
    .filter((line) => !line.directive && words(line).some((word) => !known.has(word)))
    .filter((line) => expectsFailures || extendsList(file, line))
    .map((line) => hit('tests-skipped', line, 'A list of exceptions for tests grows'));
};
