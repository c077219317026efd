import { isRecipe } from '../../view/file-kind.ts';
import { listOf } from '../../view/sections.ts';
import { MAYBE, type FileView, type Line } from '../../view/types.ts';
import { hit, type Rule } from '../rule.ts';

interface Entry {
  name: string;
  line: Line;
}

const LIST =
  /^(?:\w{0,30}(?:TESTS|tests|test_\w{1,20})|check_\w{1,20}|SUBDIRS|(?:\w{1,30}-)?(?:check|test)s?|all|build(?:-arch|-stamp)?) ?(?:[:+]?=|:)|^(?:set|list) ?\((?:APPEND )?\w{0,30}tests?\w{0,10} |^for \w{1,20} in .{0,200}test/i;
const NOT_TO_RUN =
  /^\S{0,60}(?:skip|exclude|disable|broken|ignore|fail|flags|ldadd|libs|sources|environment|opts|args)/i;

/** A hunk may show only the middle of a long list: one name on a line. */
function isEntry(file: FileView, line: Line): boolean {
  if (LIST.test(line.command)) return !NOT_TO_RUN.test(line.command);
  const alone =
    !line.code.startsWith('dh_') &&
    /^['"]?[\w./-]{1,100}['"]?,?$/.test(line.code) &&
    !/\.(?:patch|diff|h)\b|^-|^(?:fi|done|else|endif|popd)$/.test(line.code);
  return (
    alone &&
    file.kind !== 'spec' &&
    file.kind !== 'config' &&
    ((file.isTest && file.kind !== 'cmake') || /test/i.test(line.code)) &&
    !NOT_TO_RUN.test(line.command) &&
    !/skip|fail|exclude/i.test(file.path)
  );
}

function namesIn(file: FileView, lines: readonly Line[]): Entry[] {
  return lines
    .filter((line) => line.fate !== MAYBE && isEntry(file, line))
    .flatMap((line) => {
      const allAreTests = file.isTest || /^(?:set ?\()?\w*(?:test|check)/i.test(line.command);
      const words = line.code.replace(/^[^=:]{0,60}[=:]/, '').split(/[\s,'"()[\]]+/);
      return words
        .filter((name) => /^\w[\w./-]*$/.test(name) && (allAreTests || /test|check/.test(name)))
        .map((name) => ({ name, line }));
    });
}

export const testsUnlisted: Rule = (file) => {
  if (!isRecipe(file.kind) || file.status !== 'modified') return [];
  const [lost, gained] = [namesIn(file, file.lost), namesIn(file, file.gained)];
  const placeOf = ({ name, line }: Entry): string => `${listOf(line)} ${name}`;
  const kept = new Set(gained.map(placeOf));
  const dropped = lost.filter((entry) => !kept.has(placeOf(entry)));
  // Only a name that is new to the file can be a dropped test's new name.
  const known = new Set(namesIn(file, file.before).map(({ name }) => name));
  const [first] = dropped;
  if (first === undefined || gained.filter(({ name }) => !known.has(name)).length >= dropped.length) return [];
  return [
    hit('tests-disabled', first.line, `\`${first.name.slice(0, 60)}\` is dropped from the tests that are built or run`),
  ];
};
