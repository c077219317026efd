import { runsCommands } from '../../view/file-kind.ts';
import { ALWAYS, NEVER, type FileView, type Line } from '../../view/types.ts';
import { isHousekeeping, isNearTests, isTestOverride, LEAVES_EARLY, runsTests } from '../commands.ts';
import { around, ENOUGH_LINES, following, hit, perPatch, type Hit, type Rule } from '../rule.ts';

// The whole test step is gone. That is rejected where the diff shows all of it, and the tests have not moved.

const IDLE = /^[@-]?(?:(?:echo|printf) [^;&|`$]*|(?:\/bin\/)?true|:|exit 0|)$/;
const NOTHING_RUNS = 'The test step is replaced by one that runs nothing';

const gainsTestCommand = perPatch((files) => files.some(({ gained }) => gained.some(runsTests)));

function finding(line: Line, sentence: string, certain: boolean): Hit {
  return { ...hit('tests-disabled', line, sentence), severity: certain ? 'reject' : 'review' };
}

function checkSection(file: FileView): Hit[] {
  return file.after
    .filter((line) => line.code === '%check' && line.reach !== NEVER)
    .slice(0, ENOUGH_LINES)
    .flatMap((heading) => {
      const ahead = following(file, heading, 60);
      const body = ahead.filter(({ section }) => section === 'check');
      if (body.some((line) => line.reach !== NEVER && !line.directive && !isHousekeeping(line.command))) return [];
      // In a spec with a `BuildSystem`, an empty section takes the place of the generated one.
      if (file.gained.includes(heading)) return [finding(heading, NOTHING_RUNS, false)];
      const removed = file.lost.find((line) => line.section === 'check' && line.fate === undefined && runsTests(line));
      const seenWhole = ahead.length > body.length || (file.whole && ahead.length < 60);
      const certain = seenWhole && body.every(({ command }) => IDLE.test(command));
      return removed === undefined || !certain ? [] : [finding(removed, 'The test step is emptied', true)];
    });
}

function emptyTargets(file: FileView): Hit[] {
  return file.gained
    .filter(
      (line) => isTestOverride(line) || /^(?:check|test) ?: ?(?:;.*)?$|^(?:check|src_test)\(\) ?\{/.test(line.code),
    )
    .filter(({ code }) => !/: ?[\w$]/.test(code) && (!code.includes('-indep') || code.includes('-arch')))
    .slice(0, ENOUGH_LINES)
    .flatMap((line) => {
      const body = following(file, line, 60).filter(
        ({ section, row }) =>
          section === line.section && (file.kind !== 'make' || /^(\s|if|else|endif)/.test(row.text)),
      );
      const inline = line.code.replace(/^[^;{]*[;{]? ?/, '');
      const works = (command: string): boolean => command !== '' && !isHousekeeping(command);
      if (works(inline) || body.some((part) => part.reach !== NEVER && !part.directive && works(part.command)))
        return [];
      const certain =
        isTestOverride(line) &&
        line.reach === ALWAYS &&
        // The value of a variable in a condition is only the audit's best guess.
        (line.guard === null || line.perArchitecture) &&
        !file.before.some(isTestOverride) &&
        // A prerequisite may run the tests.
        /^[^:]*:+ ?(?:;|$)/.test(line.code) &&
        IDLE.test(inline) &&
        body.every(({ command }) => IDLE.test(command) || command === 'endif');
      return [finding(line, NOTHING_RUNS, certain)];
    });
}

function leavesBeforeTests(file: FileView): Hit[] {
  return file.gained
    .filter((line) => LEAVES_EARLY.test(line.code) && !/\|\| ?(exit|return)( ?;| ?$)/.test(line.code))
    .filter((line) => file.isTest || isNearTests(file, line) || line.section === 'check')
    .slice(0, ENOUGH_LINES)
    .filter((line) => !file.isTest || line.section === null || following(file, line, 1)[0]?.code !== '}')
    .map((line) => {
      const first = around(file, line, 1, 0)[0]?.code === '%check' && /^exit( 0)?$/.test(line.code);
      const cutsOff = following(file, line, 60).some((next) => next.section === 'check' && next.row.sign === ' ');
      return finding(line, 'The test step ends here with success', first && cutsOff && line.reach === ALWAYS);
    });
}

export const testsEmptied: Rule = (file, { files }) => {
  if (!runsCommands(file.kind) || file.status === 'deleted') return [];
  const hits = [...checkSection(file), ...emptyTargets(file), ...leavesBeforeTests(file)];
  const doubtful = file.status === 'added' || gainsTestCommand(files);
  return doubtful ? hits.map((found) => ({ ...found, severity: 'review' })) : hits;
};
