import { namesArchitecture, namesTarget, type Target } from '../../view/architectures.ts';
import { stripComments } from '../../view/comments.ts';
import type { FileView, Row } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { anyOf } from '../rule.ts';

// A patch's comments are never a finding by themselves. They only explain the purpose of a change in the same patch.

const TESTS = '(?:(?<![a-z])(?:unit-?|ref|doc|self)?test(?:s|suite|cases?|ing)?(?![a-z])|%check)';
const OF_TESTS = anyOf(
  [
    new RegExp(`\\b(?:skip|disabl|ignor|xfail|exclud|omit|mask|deselect|turn off|do ?n.t run)[^.;]{0,60}${TESTS}`),
    new RegExp(`\\b(?:remov|drop|delet)\\w{1,3} (?:[\\w-]{1,30} ){0,3}${TESTS}(?! ?(?:dep|sub|req|build|file))`),
    new RegExp(`${TESTS}[^.;]{0,60}\\b(?:skip|disabled|ignor|xfail|exclud)`),
  ],
  'i',
);
const OF_FEATURES = /^\W*(?:\w+: |temporarily )?(?:disable|turn off|do ?n.t build|build without) /i;
const DENIES = anyOf(
  [
    /\b(?:stop|no longer|never|instead of|rather than|re-?enabl|unskip|revert|unused|flags?\b)/,
    /(?:\bnot?|n't|without|no need to) (?:\w+ )?(?:skip|disabl|ignor|exclud|remov|drop)/,
    /\b(?:remov|drop)\w* .{0,40}(?:skip|xfail|exclu|patch)/,
  ],
  'i',
);
const MAX_SENTENCE = 300;

/** Added comments, changelog entries and the description above a carried patch. */
function proseOf({ kind, path, passages }: FileView): Row[] {
  const isProse = ({ text }: Row): boolean => {
    if (kind === 'prose') return /change/i.test(path);
    if (kind === 'patch' || (kind === 'spec' && text.startsWith('- '))) return true;
    return stripComments([text], kind, path, true)[0]?.trim() === '';
  };
  return passages.flatMap(({ rows }) => {
    const end = kind === 'patch' ? rows.findIndex(({ text }) => /^(?:[-+]|@@|diff )/.test(text)) : -1;
    return (end < 0 ? rows : rows.slice(0, end)).filter(
      (row) => row.sign === '+' && row.text.length < MAX_SENTENCE && isProse(row),
    );
  });
}

/** The first added sentence that says that tests or a feature are left out on the target. */
export function admission(files: readonly FileView[], arch: Target): string | undefined {
  return files
    .filter(({ status, kind }) => status === 'modified' || kind === 'patch')
    .flatMap(proseOf)
    .map(({ text }) => text.replace(/^Subject: (?:\[[^\]]*\])?/, ''))
    .filter((text) => OF_TESTS.test(text) || (OF_FEATURES.test(text) && !PORTING.test(text)))
    .find((text) => !DENIES.test(text) && (!namesArchitecture(text) || namesTarget(text, arch)));
}
