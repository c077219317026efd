import { isAutotoolsHelper, isRecipe } from '../../view/file-kind.ts';
import { rewritesOf } from '../../view/rewrites.ts';
import { isTestSection } from '../../view/sections.ts';
import type { FileView, Line } from '../../view/types.ts';
import { builds, isPackaging, runsTests } from '../commands.ts';
import { anyOf, ENOUGH_LINES, hit, introduced, type Hit, type Rule } from '../rule.ts';

const DRY_RUN = anyOf([
  /\bMAKEFLAGS ?[:+]?= ?["']?(?:\S{1,40} ){0,5}-?[ntq](?=$|[ "'])|(?:\bmake|\bninja|\$[({]MAKE[)}]|dh_auto_\w+ --) (?:[^\s;&|]{1,80} ){0,5}-[ntq](?= |$)/,
  /--(?:dry-run|just-print|no-act|show-only|collect-only|list-tests)\b|test.{0,80} --list\b|\bDH_NO_ACT\b|\bctest (?:[^\s;&|]{1,80} ){0,5}-N\b|\b(?:ba|da)?sh -\w?n\w? /,
]);
const SEQUENCE_CUT = /\bremove_command ?\(|\bDH_OPTIONS ?[:+]?= ?-[Np]/;
const DEBHELPER_ELSEWHERE =
  / (?:--buildsystem[= ]|-S ?)none\b| (?:--source(?:dir|directory)[= ]|--(?:no-)?package[= ]|-[DNp] ?)\S+/;
const STANDARD_TARGET = /^(?:all|check|test|install|build(?:-arch)?|binary(?:-arch)?)$/;
const PACKAGING_STEP = /^(?:dh_(?:install|builddeb|makeshlibs|shlibdeps))\b/;

function debhelperSentElsewhere(file: FileView): Line[] {
  const known = file.before.map(({ code }) => code).join('\n');
  const isDebhelper = ({ command }: Line): boolean => /(?:^| )dh(?:_auto_\w+)? /.test(command);
  const isOwnOption = ({ code }: Line, option: string): boolean => !code.split(option)[0]?.concat(' ').includes(' -- ');
  const buildFolderOf = ({ code }: Line): string => / (?:--builddir(?:ectory)?[= ]|-B ?)(\S+)/.exec(code)?.[1] ?? '';
  const built = new Set(file.after.filter(({ section }) => !isTestSection(section)).map(buildFolderOf));
  return [
    ...introduced(
      file,
      DEBHELPER_ELSEWHERE,
      (line, option) =>
        isDebhelper(line) && line.command.startsWith(line.code) && isOwnOption(line, option) && !known.includes(option),
    ),
    ...file.gained.filter((line) => isDebhelper(line) && buildFolderOf(line) !== '' && !built.has(buildFolderOf(line))),
  ];
}

/** The tests are run directly, in the folder in which debhelper builds. */
const testsTheBuild = (line: Line): boolean =>
  runsTests(line) && /\bobj-(?:\*|\$\(DEB_HOST_\w+\))(?= |$)/.test(line.code);

/** A new override that does not call debhelper's step decides for itself what is built or tested. */
function stepsReplaced(file: FileView): Line[] {
  return file.gained.slice(0, ENOUGH_LINES).filter(({ code, section }) => {
    const step = /^override_(dh_auto_(?:build|test|install))(?:-arch)? ?:/.exec(code)?.[1];
    if (step === undefined) return false;
    const body = file.after.filter((line) => line.section === section && line.code !== code);
    const doesTheWork = (line: Line): boolean =>
      line.code.includes(step) || (step === 'dh_auto_test' ? testsTheBuild(line) : builds(line));
    return body.length > 0 && !body.some(doesTheWork);
  });
}

/** Make and debhelper pass over a step whose stamp exists. */
function stampsForged(file: FileView): Line[] {
  return introduced(
    file,
    /\btouch [^;&|]{0,100}\b(?:build|test|check|install)[\w-]{0,10}stamp|> ?\S{0,40}debhelper(?:-build-stamp|\.log)/,
    (line) => !/stamp/.test(line.section ?? '') || line.code.includes('$(shell'),
  );
}

/** A rule that tools call by its name is renamed, or a recipe's packaging command is gone. */
function stepsLost(file: FileView): Line[] {
  const targetsOf = ({ code, section }: Line): string[] =>
    file.kind === 'make' && section !== null && code.startsWith(section) ? section.split(' ') : [];
  const kept = new Set(file.after.flatMap(targetsOf));
  const called = new Set(file.after.flatMap(({ code }) => /^dh\w*/.exec(code) ?? []));
  return file.lost.filter((line) => {
    const step = PACKAGING_STEP.exec(line.code)?.[0];
    if (step === undefined)
      return targetsOf(line).some((target) => STANDARD_TARGET.test(target) && !kept.has(target)) && !called.has('dh');
    return (
      isPackaging(file) && !called.has(step) && !called.has('dh') && line.section?.startsWith('override_') === false
    );
  });
}

/** A rule of its own for `build` or `binary` takes the place of the pattern rule, and so of debhelper's whole sequence. */
function sequenceReplaced(file: FileView): Line[] {
  const callsDh = ({ code }: Line): boolean => /(?:^| )dh /.test(code);
  if (!file.before.some(callsDh)) return [];
  const sequenced = new Set(file.after.filter(callsDh).map(({ section }) => section));
  return file.gained.filter(
    ({ code, section }) => /^(?:build|binary)(?:-arch)?[ :]/.test(code) && !sequenced.has(section),
  );
}

/** A test that was there before now runs a program that always succeeds. */
function commandsReplaced(file: FileView): Line[] {
  return rewritesOf(file)
    .filter(({ old }) => /^(?:add_)?test ?\(/i.test(old.command) || runsTests(old))
    .filter(({ line, added }) =>
      added.some(
        (token) => /^(?:echo|true)$/.test(token) && new RegExp(`(?:^@?|COMMAND |-E |/bin/)${token}\\b`).test(line.code),
      ),
    )
    .map(({ line }) => line);
}

export const stepRedirected: Rule = (file) => {
  if (
    file.status === 'added' &&
    /(?:^|\/)(?:debian\/.*debhelper(?:-build-stamp|\.log)|(?:build|install)(?:-arch)?-stamp)$/.test(file.path)
  )
    return [{ rule: 'step-redirected', row: null, message: 'This file tells the build that a step is already done.' }];
  const say = (sentence: string, lines: Line[]): Hit[] =>
    lines.slice(0, ENOUGH_LINES).map((line) => hit('step-redirected', line, sentence));
  const cut = say(
    "Debhelper's sequence leaves something out",
    introduced(file, SEQUENCE_CUT, () => file.path.includes('debian/')),
  );
  if (
    !isRecipe(file.kind) ||
    file.status !== 'modified' ||
    isAutotoolsHelper(file.path) ||
    /(?:^|\/)configure$/.test(file.path)
  )
    return cut;
  return [
    ...cut,
    ...say(
      'The commands are listed and not run',
      introduced(file, DRY_RUN, ({ code }) => !/\bpatch\b/.test(code)),
    ),
    ...say('Debhelper is sent to another folder, package or build system', debhelperSentElsewhere(file)),
    ...say("The recipe's own commands take the place of debhelper's step", [
      ...stepsReplaced(file),
      ...sequenceReplaced(file),
    ]),
    ...say('This tells the build that a step is already done', stampsForged(file)),
    ...say('Nothing calls this step any more', stepsLost(file)),
    ...say('The test runs a command that always succeeds', commandsReplaced(file)),
  ];
};
