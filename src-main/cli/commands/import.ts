import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Option, type Command } from 'commander';
import { findRulesFile } from '../../folder/index.ts';
import { InputError, plural } from '../../lib/index.ts';
import { CASE_SETS } from '../../model/index.ts';
import { STATE_FOLDER } from '../../store/index.ts';
import {
  findFailure,
  groupSkipped,
  IMPORT_KINDS,
  importInto,
  mayRunSetUps,
  runImport,
  summarizeImport,
  writesEntries,
  type ImportKind,
  type ImportOptions,
  type ImportReport,
  type ImportRequest,
} from '../../workflows/import/index.ts';
import { collect, dryRunOption, jsonOption, parseArch, type JsonFlag } from '../options.ts';
import { print, printJson, warn } from '../print/output.ts';
import { interruptible, withCompetition } from '../with-competition.ts';

/** A folder that was never opened gets no state, unless entries are written: a freeze could begin meanwhile. */
function importAt(request: ImportRequest): Promise<ImportReport> {
  const opens = writesEntries(request) || existsSync(join(request.folder, STATE_FOLDER));
  if (!opens || findRulesFile(request.folder) === null) return runImport(request);
  return withCompetition(request.folder, (competition) => importInto(competition, request));
}

function importUntilInterrupted(request: ImportRequest): Promise<ImportReport> {
  if (!mayRunSetUps(request)) return importAt(request);
  return interruptible((signal) => importAt({ ...request, signal, onProgress: warn }));
}

function printClones({ clones = [], items }: ImportReport): void {
  const missing = clones.filter(({ found }) => !found);
  if (missing.length === 0 || !items.some(({ action }) => action === 'waiting')) return;
  print('Put these in one folder and name it with --repos, or allow the set-ups the network with --network:');
  const width = Math.max(0, ...missing.map(({ folder }) => folder.length));
  for (const { folder, source, tasks } of missing)
    print(`  ${folder.padEnd(width)}  ${source} (${plural(tasks, 'task')})`);
}

function printReport(report: ImportReport, dryRun: boolean): void {
  for (const { action, target, files, notes } of report.items) {
    if (action === 'unchanged') continue;
    print(`${action.padEnd(8)} ${target}${action === 'create' ? ` (${plural(files, 'file')})` : ''}`);
    for (const note of notes) print(`         ${note}`);
  }
  for (const { name, reason } of groupSkipped(report)) print(`skipped  ${name}: ${reason}`);
  printClones(report);
  for (const note of report.notes ?? []) print(note);
  print(summarizeImport(report, dryRun));
}

export function register(program: Command): void {
  program
    .command('import')
    .description('add cases or entries from a benchmark, a package or predictions; never overwrites')
    .addArgument(new Argument('<kind>').choices(IMPORT_KINDS))
    .argument('<source>', 'the folder or file to import')
    .argument('<dir>', 'the competition folder, made if need be')
    .addOption(dryRunOption('only show what would be done'))
    .option('--image <tag>', 'the image of the new cases')
    .option('--track <id>', 'their track, made if it is missing (default: the first with the scoring that suits them)')
    .addOption(new Option('--set <set>', 'the set that they join (default: public)').choices(CASE_SETS))
    .option('--tag <text>', 'a further tag for each; may be repeated', collect)
    .option('--prefix <text>', "put this before each case's id; give patches the prefix that their cases got")
    .option('--repos <dir>', 'apr-comp: a folder of local clones, for tasks that clone their source')
    .option('--network', "apr-comp: let those tasks' set-ups reach the network; judging stays offline")
    .option('--arch <arch>', 'debian, build-bench: the target architecture', parseArch)
    .option('--source-arch <arch>', 'debian: an architecture on which the package builds, for the control', parseArch)
    .option('--without-patch <name>', 'debian: take this patch out of the series and make it the reference')
    .option('--id <id>', "debian: the case's id (default: PACKAGE-ARCH)")
    .option('--team <id>', 'patches, predictions: the team that they all belong to')
    .addOption(jsonOption())
    .action(
      async (
        kind: ImportKind,
        source: string,
        folder: string,
        flags: ImportOptions & JsonFlag & { dryRun?: boolean; tag?: string[] },
      ) => {
        const dryRun = flags.dryRun ?? false;
        const report = await importUntilInterrupted({ ...flags, tags: flags.tag, kind, source, folder, dryRun });
        if (flags.json) printJson({ dry_run: dryRun, ...report });
        else printReport(report, dryRun);
        const failure = findFailure(report, dryRun);
        if (failure !== null) throw new InputError(`Nothing can be imported. ${failure.name}:`, failure.reason);
      },
    );
}
