import { describeComparison, describeEvidence } from '../../model/index.ts';
import { describeErrors, describeQualifications } from '../print/qualification.ts';
import type { Command } from 'commander';
import type { Competition } from '../../competition/index.ts';
import { plural } from '../../lib/index.ts';
import {
  checkCases,
  DEFAULT_TRIES,
  isUnchecked,
  type CaseCheck,
  type CheckRequest,
} from '../../workflows/cases/index.ts';
import { logCommand } from '../evidence/log-command.ts';
import { withJob } from '../jobs/with-job.ts';
import {
  jsonOption,
  parsePositiveWhole,
  selectionOf,
  withEngineOptions,
  withSelectionOptions,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { answerNo, print, printJson } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

function checkWithProgress(competition: Competition, request: CheckRequest): Promise<CaseCheck[]> {
  return withJob(competition, ({ advance, ...job }) =>
    checkCases(competition, {
      ...request,
      ...job,
      onChecked: (check, total) =>
        advance(total, isUnchecked(check) ? undefined : `${check.case}: ${check.ok ? 'ok' : 'not ok'}`),
    }),
  );
}

/** The commands that print the logs behind a case's problems. A case that could not be run has no log. */
function logCommandsOf(folder: string, { case: id, problems, qualification }: CaseCheck): string[] {
  if (qualification === null) return [];
  const ofUnpatched = ['passes-as-it-stands', qualification.result];
  const stages = problems.map(({ reason }) => (ofUnpatched.includes(reason) ? 'build' : undefined));
  return [...new Set(stages)].map((stage) => logCommand(folder, { case: id, stage }));
}

function printChecks(folder: string, all: readonly CaseCheck[]): void {
  const checks = all.filter((check) => !isUnchecked(check));
  for (const check of checks) {
    for (const [at, { reason, message, output }] of [...check.problems, ...check.warnings].entries()) {
      print(`${check.case}: ${at < check.problems.length ? '' : 'warning: '}${message}`);
      for (const line of output?.split('\n') ?? []) print(`  ${line}`);
      if (reason === check.qualification?.result)
        for (const line of describeErrors(check.qualification)) print(`  ${line}`);
    }
    for (const command of logCommandsOf(folder, check)) print(`${check.case}: for the log, run: ${command}`);
    if (check.native_compilers !== null) {
      const { used, notes, samples } = check.native_compilers;
      const how = used
        ? `Native compilers are proven on ${plural(samples.length, 'file')}.`
        : 'Compilers are emulated.';
      print([`${check.case}:`, how, ...notes].join(' '));
    }
    if (check.evidence?.lacks.includes('reference'))
      print(`${check.case}: ${describeEvidence(check.evidence)} ${describeComparison(check.evidence)}`);
  }
  for (const line of describeQualifications(checks)) print(line);
  const sealed = checks.filter((check) => check.sealed).length;
  print(
    `${checks.filter(({ ok }) => ok).length} of ${plural(checks.length, 'case')} ok${sealed > 0 ? `, ${sealed} sealed` : ''}.`,
  );
  if (checks.length < all.length) print(`Stopped with ${plural(all.length - checks.length, 'case')} not checked.`);
}

export function register(program: Command): void {
  withEngineOptions(withSelectionOptions(program.command('check'), ['track', 'case']))
    .description('check that each case is well formed, fails as it stands and passes with its reference')
    .argument('<dir>', 'the competition folder')
    .option('--seal', 'write checksums.sha256 for each case that is ok')
    .option(
      '--tries <n>',
      'how often to try the reference and a failing unpatched build',
      parsePositiveWhole,
      DEFAULT_TRIES,
    )
    .option('--rerun', 'forget what earlier checks and runs showed')
    .addOption(jsonOption())
    .action((folder: string, flags: CheckRequest & SelectionFlags & JsonFlag) =>
      withCompetition(folder, async (competition) => {
        const checks = await checkWithProgress(competition, { ...flags, ...selectionOf(flags) });
        if (flags.json) printJson(checks);
        else printChecks(folder, checks);
        if (checks.some(({ ok }) => !ok)) answerNo();
      }),
    );
}
