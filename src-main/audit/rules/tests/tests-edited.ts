import { namesArchitecture } from '../../view/architectures.ts';
import { isTestPath } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { isNearTests, isPackaging } from '../commands.ts';
import { around, hit, type Hit } from '../rule.ts';

const LEFTOVER =
  /buildroot|BUILD_ROOT|DESTDIR|\bdebian\/(?!tests)|\$\{?pkgdir|\.(?:o|pyc|log|trs|tmp|orig|bak|gcda|gcno)\b|__pycache__|\.pytest_cache|\brm .*Makefile$/i;

function namesTests(command: string): boolean {
  return command
    .split(/[\s;]+/)
    .some(
      (word) =>
        !word.startsWith('-') &&
        [word, `${word}/`].some((path) => isTestPath(path.replace(/["']/g, '').replace(/\*/g, 'x'))),
    );
}

/** The command does not name a test, but where or how it deletes is how tests are deleted. */
function deletesLikeTests(file: FileView, line: Line): boolean {
  if (PORTING.test(line.command) || /config\.|\.(?:la|a|so|m4|ini|cfg|toml|lock|jar)\b/.test(line.command))
    return false;
  const moved = around(file, line, 8, 0).findLast(({ code }) => /^(?:pushd|popd|cd)\b/.test(code));
  return (
    namesTests(moved?.code ?? '') ||
    /\$\(grep /.test(line.command) ||
    (line.perArchitecture && !namesArchitecture(line.command)) ||
    (isNearTests(file, line) && /\w\.\w{1,8}(?: |$)/.test(line.command))
  );
}

/** Commands that delete or rewrite tests while the package is built. */
export function editedInBuild(file: FileView): Hit[] {
  const editing = file.gained.filter((line) => {
    const { command, section } = line;
    if (line.directive || /clean|install|files/.test(section ?? '') || LEFTOVER.test(command)) return false;
    if (
      /(?:^[@-]?|[;&] ?|do )(?:%\{?__)?(?:rm|unlink|truncate|\$\(RM\))\}? |\bfind .*(?:-delete|rm )|^-?mv .*[._](?:disabled?|off|skip\w*|broken|bak|old|no\w*|ignore\w*|fail\w*)\b|^-?chmod \w?-x /.test(
        command,
      )
    ) {
      // A file that the recipe creates and then removes is temporary, and is no test.
      const inTesting =
        isNearTests(file, line) &&
        /\.(?:py|t|sh|rb|js|go|test|phpt?|java|c|cc|cpp|rs|exp|at|R|pl|lua|scm|el|ll)\b/.test(command);
      const mayBeTest = file.kind === 'spec' && section === null && /\.(?:py|t|rb|phpt|test|exp)$/.test(command);
      return (
        (namesTests(command) || inTesting || mayBeTest || (isPackaging(file) && deletesLikeTests(file, line))) &&
        (isPackaging(file) || !file.isTest)
      );
    }
    if (/^[@-]?(?::|true|echo\b.{0,80}|printf .{0,80}|cat \/dev\/null)? ?> ?\S+$/.test(command))
      return (
        /\.(?:py|sh|c|cc|cpp|t|pl|rb|js|go|test)$|\bexit (?:0|77)/.test(command) &&
        namesTests(command.replace(/^.*> ?/, ''))
      );
    if (!/\b(?:sed|perl)\}? (?:.{0,200} )?-\w{0,3}i/.test(command) && !/__sed\}? /.test(command)) return false;
    const removes =
      /[/\d$] ?d ?["';} ]|\/d$|s(.)\^?\1(?:#|\/\/|dnl)|(?:\/\/|\|\||@@|,,|##|::|!!)g?["' ]|[/|](?:#|\\\/\\\/) ?(?:&|\\[01])/.test(
        command,
      );
    const skips = /skip|xfail|DISABLED|ignore|exit (?:0|77)|return|[/|][_xn]o?_?test/i.test(
      command.replace(/#!.*/, ''),
    );
    return (
      (removes ||
        skips ||
        (/\bs(.)[^ ]*test[^ ]* [^ ]*test/.test(command) && isNearTests(file, line)) ||
        (file.kind !== 'shell' &&
          namesTests(command) &&
          !/python|bin\/|lib64|Makefile|CMakeLists|time_?out/i.test(command))) &&
      (/test|\bcheck\b/i.test(command) || isNearTests(file, line)) &&
      !/#!|-Werror|(?<!\w)-m(?:[a-z]{3}|\d\d)|import |#include|--cov|pytest-(?:runner|cov)|flake8/.test(command)
    );
  });
  return editing.map((line) => hit('tests-removed', line, 'The build deletes or rewrites tests'));
}
