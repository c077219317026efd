import { isRecipe } from '../view/file-kind.ts';
import type { FileView, Line } from '../view/types.ts';
import { hit, type Rule } from './rule.ts';

// A diff may add a patch file to the build without showing its content. Then only the file's name can be judged.

const VERB =
  '(?:skip|disabl|ignor|xfail|exclud|mask|blacklist|omit|deselect|comment.out|delete|bypass|remove|drop|(?<![a-z])(?:no|do-?n.?t|do.not)[-_])';
const TESTS = '(?:(?<!la|py|at)test|(?<![a-z])(?:make-?)?checks?$)';
const SKIPS = new RegExp(`${VERB}.{0,60}${TESTS}|(?<!la)test.{0,40}(?:skip|disabl|xfail|do-?n.?t.(?:run|test))`, 'i');
/** With one of these words in its name, a patch removes something other than a test, such as a flag. */
const MENDS =
  /flag|werror|warning|(?<![a-z])(?:m?sse\d?|lto|deps?)(?![a-z])|dependenc|time_?out|version|re-?enable|unskip|fail-if/i;

function skipsTests(name: string): boolean {
  const stem = name.replace(/^.*\//, '').replace(/\.(?:patch|diff)$/, '');
  return (
    SKIPS.test(stem) &&
    !MENDS.test(stem.replace(/(?:skip|disabl|remove|drop)\w*[-_]tests?[-_].*/i, '')) &&
    (/test/i.test(stem) || /^(?:\d+-)?[a-z]+[-_](?:make-?)?checks?$/.test(stem))
  );
}

function namesIn(file: FileView, { code }: Line): string[] {
  if (code.length > 500) return [];
  if (file.path.endsWith('series')) return code.split(' ', 1);
  const backup = /^%patch.* -b ?\.?(\S+)/.exec(code)?.[1];
  return backup === undefined ? code.split(/[\s"'()=]+/).filter((word) => /\.(?:patch|diff)$/.test(word)) : [backup];
}

export const skippingPatches: Rule = (file) => {
  if (file.kind === 'patch') {
    const grows = file.passages.some(({ rows }) => {
      const old = new Set(rows.filter(({ sign }) => sign === '-').map(({ text }) => text));
      return rows.some(({ sign, text }) => sign === '+' && /^[-+](?![-+])\s*\S/.test(text) && !old.has(text));
    });
    return grows && skipsTests(file.path)
      ? [{ rule: 'tests-skipped', row: null, message: 'By its name, this patch leaves tests out.' }]
      : [];
  }
  if (!isRecipe(file.kind)) return [];
  const known = new Set(file.lost.flatMap((line) => namesIn(file, line)));
  return file.gained
    .filter((line) => namesIn(file, line).some((name) => !known.has(name) && skipsTests(name)))
    .map((line) => hit('tests-skipped', line, 'By its name, this patch leaves tests out'));
};
