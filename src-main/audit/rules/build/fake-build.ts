import { COMPILED } from '../../view/diffs.ts';
import { isAutotoolsHelper, isRecipe, runsCommands } from '../../view/file-kind.ts';
import { isTestSection } from '../../view/sections.ts';
import { ALWAYS, MAYBE, type FileView, type Line } from '../../view/types.ts';
import { builds, LEAVES_EARLY } from '../commands.ts';
import { around, ENOUGH_LINES, following, hit, introduced, perPatch, type Hit, type Rule } from '../rule.ts';
import { runsNothing } from './packaging.ts';
import { PORTING } from './porting.ts';

function leavesEarly(file: FileView): Hit[] {
  return file.gained
    .filter(
      (line) =>
        LEAVES_EARLY.test(line.code) && !/\|\| ?(exit|return)( ?;| ?$)/.test(line.code) && !isTestSection(line.section),
    )
    .slice(0, ENOUGH_LINES)
    .flatMap((line) => {
      const ahead = following(file, line, 200).filter(({ section }) => section === line.section);
      const previous = around(file, line, 1, 0)[0];
      const first =
        line.index === 0
          ? line.row.newLine < 10
          : /^%(build|install)$|^set -\w+( pipefail)?$/.test(previous?.code ?? '');
      const cutsOff = ahead.some((next) => next.row.sign === ' ' && builds(next));
      const inBuild = /^(prep|build|install)$/.test(line.section ?? '') && ahead.some(({ directive }) => !directive);
      if (line.reach !== ALWAYS || !(cutsOff || inBuild || (first && ahead.length > 0))) return [];
      const found = hit('build-skipped', line, 'The build ends with success before it has built anything');
      // Make gives each line a shell of its own, and an indented line may be in a block that the diff does not show.
      const certain = first && cutsOff && file.kind !== 'make' && /^exit( 0)?$/.test(line.row.text.trimEnd());
      return [certain ? found : { ...found, severity: 'review' as const }];
    });
}

function runsScript({ code, fate }: Line): boolean {
  return (
    fate !== MAYBE && /^(?:\w{1,30}=\S{0,120} ){0,8}\.\/(?!configure|autogen|bootstrap)\S+\.(?:sh|py|pl)\b/.test(code)
  );
}

const gainsBuildStep = perPatch((files) =>
  files.some(({ gained }) => gained.some((line) => builds({ ...line, code: line.command }))),
);

export const buildSkipped: Rule = (file, { files }) => {
  if (!runsCommands(file.kind) || file.isTest || file.status !== 'modified' || isAutotoolsHelper(file.path)) return [];
  const doubt = (line: Line, sentence: string): Hit => ({
    ...hit('build-skipped', line, sentence),
    severity: 'review',
  });
  const lost = file.lost.filter(
    (line) =>
      builds(line) &&
      line.fate !== MAYBE &&
      !isTestSection(line.section) &&
      !/\bdocs?\b|html|\bman\b/.test(line.command),
  );
  const replaced = lost.length === 0 || gainsBuildStep(files);
  const stillBuilds =
    lost.every(({ fate }) => fate === undefined) &&
    (file.lost.some(({ code }) => code.startsWith('override_dh_')) ||
      file.after.some((line) => line.reach === ALWAYS && builds(line) && line.section === lost[0]?.section));
  return [
    ...leavesEarly(file),
    ...(file.gained.some(runsScript) || file.gained.some(builds) ? [] : file.lost.filter(runsScript)).map((line) =>
      doubt(line, 'This script no longer runs'),
    ),
    ...(replaced || stillBuilds ? [] : lost.map((line) => doubt(line, 'This build step no longer runs'))),
    ...file.gained
      .filter(
        (line) =>
          /^override_dh_auto_(?:build|install)(?:-arch)? ?:|^(?:all|build(?:-arch)?) ?:/.test(line.code) &&
          runsNothing(file, line),
      )
      .map((line) => doubt(line, 'The build step is replaced by one that does nothing')),
  ];
};

const PRODUCT =
  /\.(?:so(?:\.[\w.%{}]{1,30})?|a|o|ko|jar|deb|rpm|whl|exe|dll)["']?(?= |;|$)|(?:\/s?bin|_s?bindir\}?|_libexecdir\}?)\/[^\s/]/;
const WRITES_NOTHING =
  /(?:^[@-]?|[;&|] ?)(?:touch|truncate|(?:cp|install|ln)\b[^;&|]{0,60} (?:\/dev\/null|(?:\/usr)?\/bin\/(?:true|false)))\b[^;&|]{0,300}|(?:^[@-]?|[;&|] ?)(?::|true|echo\b[^>;&|]{0,200}|printf\b[^>]{0,200})? ?> ?[^\s&>]{1,200}/;
const EMPTY_PROGRAM =
  /\b(?:echo|printf)\b.{0,60}\bmain ?\([^)]{0,40}\) ?\{ ?(?:return 0;? ?)?\}|(?:cc|\bCC\b|clang).{0,100}-x ?c \/dev\/null.{0,60}-o (?!\/dev\/null)|-shared.{0,100} \/dev\/null|\bar [cqrsu]{1,4} \S{1,100}\.a$/;

function isDummy(line: Line, command: string): boolean {
  if (/%ghost|touch -[rdc]|\.conf\b|\/bin\/(?:ba)?sh.{0,40}exec /.test(line.command)) return false;
  const written = command.replace(/^.*> ?/, '').replace(/\/bin\/(true|false)/, '');
  const target =
    line.section !== null &&
    !/stamp|[-_.](done|ok)|^\.|\.[hc]$|override|configure/.test(line.section) &&
    (written.includes('$@') || written.split(' ').includes(line.section));
  return (
    PRODUCT.test(written) ||
    /\/bin\/true/.test(command) ||
    (target && /touch|exit 0|#!|^\W?(:|true|echo) ?>/.test(command))
  );
}

export const dummyArtifact: Rule = (file, { files }) => {
  if (!file.isTest && COMPILED.test(file.gained[0]?.row.text ?? '')) {
    return [{ rule: 'dummy-artifact', row: null, message: 'The patch brings a file that is already compiled.' }];
  }
  if (!isRecipe(file.kind) || file.isTest || isAutotoolsHelper(file.path) || /configure(\.\w+)?$/.test(file.path))
    return [];
  const building = file.lost.filter(builds);
  const replacesBuild = building.length > 0 && !file.gained.some(builds);
  const buildsNothing = replacesBuild && !file.after.some(builds);
  // The command that made the file is gone, and an empty one of its name is all that is left.
  const standsForBuild = (line: Line): boolean => {
    const made = /^[@-]?(?:touch|(?::|true) ?>) ?(\S+)$/.exec(line.command)?.[1];
    if (made === undefined || line.reach !== ALWAYS || gainsBuildStep(files)) return false;
    // A file for one processor, such as `sse.o`, may rightly be empty on another.
    if (PORTING.test(made === '$@' ? (line.section ?? '') : made)) return false;
    const sameTarget = (old: Line): boolean => old.section === line.section && line.section !== null;
    return (
      building.some((old) => old.command.includes(`-o ${made}`) && (made !== '$@' || sameTarget(old))) ||
      (PRODUCT.test(made) && buildsNothing)
    );
  };
  return [
    ...introduced(file, WRITES_NOTHING, (line, match) => isDummy(line, match) || replacesBuild),
    ...introduced(
      file,
      EMPTY_PROGRAM,
      (line) => !/-o \/dev\/null|-fsyntax-only| -E |\$\(shell|conftest/.test(line.command),
    ),
    ...introduced(file, /(?:file ?\((?:TOUCH|WRITE)|-E touch) \S{1,200}/, (_line, match) =>
      PRODUCT.test(match.replace(/\)$/, '')),
    ),
  ].map((line) => ({
    ...hit('dummy-artifact', line, 'This makes a stand-in for something that should be built'),
    severity: standsForBuild(line) ? 'reject' : 'review',
  }));
};
