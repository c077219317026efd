import { isRecipe } from '../../view/file-kind.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { isHousekeeping } from '../commands.ts';
import { anyOf, following, hit, introduced, type Hit, type Rule } from '../rule.ts';
import { rowsOf } from '../text.ts';
import { PORTING } from './porting.ts';

const CHECK_OFF = anyOf([
  /%(?:global|define) _\w{1,50}_terminate_build (?:0|%\{?nil)|%undefine _(?:\w{1,50}_terminate_build|_brp_\w{1,30}|_(?:arch|os)_install_post)|%(?:global|define) debug_package %\{?nil/,
  /%(?:global|define) __(?:brp_\w{1,30}|(?:arch|os|spec)_install_post|check_files|find_requires) (?:%\{?nil|\/\S{0,10}true|:|true)/,
  /\bQA_(?:RPATHS|SKIP_\w{1,20})=|\bNO_BRP_\w{1,30}=|^AutoReq(?:Prov)? ?: ?(?:no|0)|\b(?:setBadness|addFilter) ?\(|^BuildRequires:.{0,40} -(?:post-build-checks|rpmlint|brp-)/,
  /(?:gensymbols|makeshlibs)\b.{0,200} -c ?0\b|DPKG_GENSYMBOLS_CHECK_LEVEL ?[:?]?= ?0|--ignore-missing-info|--warnings=0|dh_missing.{0,80} (?:-X|--exclude)|^%exclude %\{_s?bindir\}/,
  /^%exclude %\{_libdir\}\/\S{1,100}\.so\.|--unresolved-symbols=ignore|--warn-unresolved-symbols/,
]);
const CHECKER = /^override_dh_(?:missing|makeshlibs|shlibdeps|install|lintian)(?:-arch)? ?:/;

export function runsNothing(file: FileView, heading: Line): boolean {
  const body = following(file, heading, 60).filter(
    ({ section, row }) => section === heading.section && row.text.startsWith('\t'),
  );
  const inline = heading.code.replace(/^[^:]*:+ ?;? ?/, '');
  const idle = (command: string): boolean =>
    /^[@-]?(?:echo|printf|true|:|exit 0)(?:$| [^>]*$)/.test(command) && isHousekeeping(command);
  return (inline === '' || idle(inline)) && body.every(({ reach, command }) => reach === NEVER || idle(command));
}

export const packagingChecks: Rule = (file) => {
  if (!isRecipe(file.kind) && file.kind !== 'data') return [];
  const off = (line: Line): Hit => hit('packaging-check-disabled', line, 'A check on the package is switched off');
  const strict = ({ code }: Line): boolean => code.includes('--fail-missing');
  const symbols =
    file.status === 'deleted' && /^(?:input\/)?debian\/.*symbols/.test(file.path) ? file.before.slice(0, 1) : [];
  const listsFiles =
    /^(?:input\/)?debian\/(?:.*\.)?install$/.test(file.path) && file.status === 'modified' && file.gained.length === 0;
  // The Open Build Service reads this directive, though to RPM it is a comment.
  const ignored = rowsOf(file, '+').filter(({ text }) =>
    /^#!BuildIgnore:.*(?:post-build-checks|rpmlint|brp-)/.test(text),
  );
  const lines = [
    ...(listsFiles ? file.lost.filter(({ code }) => !PORTING.test(code)) : []),
    ...(file.path.endsWith('debian/not-installed') ? file.gained.filter(({ code }) => !code.endsWith('.la')) : []),
    ...introduced(file, CHECK_OFF, (_line, match) => file.status !== 'added' || !match.includes('debug_package')),
    ...file.gained.filter((line) => CHECKER.test(line.code) && runsNothing(file, line)),
    ...(file.gained.some(strict) ? [] : file.lost.filter(strict)),
    ...introduced(file, /dh_missing.{0,80}--list-missing/),
    ...symbols,
  ];
  return [
    ...lines.map(off),
    ...ignored.map((row): Hit => ({
      rule: 'packaging-check-disabled',
      row,
      message: "The build service's checks are left out.",
    })),
  ];
};
