import { InvalidArgumentError, type Command } from 'commander';
import { plural } from '../../lib/index.ts';
import {
  checkRebuttals,
  DEFAULT_SECONDS,
  DEFAULT_SEED,
  LONGEST_SEARCH_SECONDS,
  suggestTests,
  testsOf,
  type BoardTest,
  type CaseFault,
} from '../../workflows/rebuttal/index.ts';
import { withJob } from '../jobs/with-job.ts';
import {
  jsonOption,
  parsePositiveWhole,
  selectionOf,
  withEngineOptions,
  withSelectionOptions,
  type EngineFlags,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { answerNo, print, printJson, printTable, warn } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

type Flags = EngineFlags & SelectionFlags & JsonFlag;

function parseSeed(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 0.');
  return Number(value);
}

function decisionOf({ ruling }: BoardTest): string | null {
  return ruling && `${ruling.decision.ruling}ed`;
}

function testJson(test: BoardTest): object {
  const { id, status, kills, message, flags, reason, hash } = test;
  const kind = test.content?.kind ?? null;
  return {
    id,
    status,
    kills,
    message,
    kind,
    flags,
    decision: decisionOf(test),
    in_smallest_set: test.inSmallestSet,
    in_folder: test.inFolder,
    reason,
    hash,
  };
}

function printTests(tests: readonly BoardTest[]): void {
  const killsOf = ({ kills }: BoardTest): string => kills.map(({ team, patch }) => `${team}/${patch}`).join(', ');
  printTable(
    ['Test', 'Status', 'Decision', 'Kills'],
    tests.map((test) => [test.id, test.status, decisionOf(test) ?? '', killsOf(test)]),
  );
  const notes = tests.flatMap(({ id, message, flags }) =>
    [message ?? [], ...flags.map((flag) => flag.message)].flat().map((note) => `${id}: ${note}`),
  );
  if (notes.length > 0) print(`\n${notes.join('\n')}`);
}

function warnOfFaults(faults: readonly CaseFault[]): void {
  for (const fault of faults) warn(`Organizer fault on ${fault.case}: ${fault.message}`);
  if (faults.length > 0) answerNo();
}

export function registerChecking(rebuttal: Command): void {
  withEngineOptions(withSelectionOptions(rebuttal.command('check'), ['track', 'case']))
    .description('try the proposed tests on the reference and on the surviving patches')
    .argument('<dir>', 'the competition folder')
    .option('--rerun', 'try every test again; an accepted one is only compared with its first results')
    .addOption(jsonOption())
    .action((folder: string, flags: Flags & { rerun?: boolean }) =>
      withCompetition(folder, async (competition) => {
        const checked = await withJob(competition, ({ advance, ...job }) =>
          checkRebuttals(competition, {
            ...flags,
            ...selectionOf(flags),
            ...job,
            onChecked: (id, total) => advance(total, id),
          }),
        );
        const tests = testsOf(checked);
        warnOfFaults(checked.faults);
        const bare = checked.cases.filter(
          (each) => each.patches.length === 0 && each.tests.some(({ status }) => status === 'valid'),
        );
        if (bare.length > 0)
          warn(`No judged patch has passed the private tests of ${bare.map(({ id }) => id).join(', ')}.`);
        if (tests.some(({ status }) => status === 'unchecked')) answerNo();
        if (flags.json) return printJson(tests.map(testJson));
        if (tests.length === 0) return print('No test has been proposed. Tests go in rebuttals/TEAM/CASE/.');
        printTests(tests);
        const smallest = tests.filter(({ inSmallestSet }) => inSmallestSet).map(({ id }) => id);
        if (smallest.length > 0) print(`\nThe smallest set that keeps every kill: ${smallest.join(' ')}`);
      }),
    );

  withEngineOptions(withSelectionOptions(rebuttal.command('suggest'), ['track', 'case']))
    .description('hunt for inputs that kill surviving patches, and propose them')
    .argument('<dir>', 'the competition folder')
    .option('--seconds <n>', 'the time budget of the search', parsePositiveWhole, DEFAULT_SECONDS)
    .option('--seed <n>', 'decides which inputs are tried', parseSeed, DEFAULT_SEED)
    .option('--rounds <n>', 'stop each case after this many rounds', parsePositiveWhole)
    .option('--wide', "also try values beyond the ranges of the case's tests, even with no validator")
    .addOption(jsonOption())
    .action((folder: string, flags: Flags & { seconds: number; seed: number; rounds?: number; wide?: boolean }) =>
      withCompetition(folder, async (competition) => {
        const seconds = Math.min(flags.seconds, LONGEST_SEARCH_SECONDS);
        const { tests, inputsTried, faults, notes } = await withJob(competition, ({ signal, activities }) =>
          suggestTests(competition, { ...flags, ...selectionOf(flags), seconds, signal, activities }),
        );
        warnOfFaults(faults);
        for (const note of notes) warn(`${note.case}: ${note.message}`);
        if (flags.json) return printJson(tests.map(testJson));
        if (tests.length > 0) printTests(tests);
        print(
          `Tried ${plural(inputsTried, 'input')} and proposed ${plural(tests.length, 'test')}. None counts until it is accepted.`,
        );
      }),
    );
}
