import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { reviewerName } from '../../competition/index.ts';
import { InputError, plural } from '../../lib/index.ts';
import { CASE_SETS, type CaseSet } from '../../model/index.ts';
import {
  addSubmission,
  checkIsFree,
  journalRelease,
  makePacket,
  tryDrafts,
  writePacket,
  type DraftResult,
} from '../../workflows/rebuttal/index.ts';
import { withJob } from '../jobs/with-job.ts';
import {
  byOption,
  jsonOption,
  selectionOf,
  withEngineOptions,
  withSelectionOptions,
  type ByFlag,
  type EngineFlags,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { answerNo, print, printJson, printTable, warn } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

const SHOWN_CHARACTERS = 60;

function printDraft({ name, problem, patches }: DraftResult): void {
  if (problem !== null) return print(`${name} is malformed. ${problem}`);
  printTable(
    [name, 'Result', 'Output', ''],
    patches.map(({ patch, status, message, output }) => [
      patch,
      status,
      output?.trim().slice(0, SHOWN_CHARACTERS) ?? '',
      message ?? '',
    ]),
  );
}

/** What passes between the organizers and the teams. */
export function registerExchange(rebuttal: Command): void {
  withSelectionOptions(rebuttal.command('packet'), ['track', 'case'])
    .description('export the surviving patches under pseudonyms, with their sources and public tests')
    .argument('<dir>', 'the competition folder')
    .option('--out <path>', 'a new folder, or a .zip', 'rebuttal-packet.zip')
    .addOption(new Option('--set <set>', 'only the cases of this set').choices(CASE_SETS))
    .option('--reason <text>', 'for the journal, if hidden cases are released', 'Released for the rebuttal.')
    .addOption(byOption())
    .addOption(jsonOption())
    .action(
      (folder: string, flags: SelectionFlags & ByFlag & JsonFlag & { out: string; set?: CaseSet; reason: string }) =>
        withCompetition(folder, async (competition) => {
          const out = resolve(flags.out);
          checkIsFree(out);
          const packet = await makePacket(competition, { ...selectionOf(flags), set: flags.set });
          journalRelease(competition, packet, () => ({ who: reviewerName(flags.by), why: flags.reason }));
          await writePacket(competition.blobs, packet.files, out);
          const { hash, cases, notes } = packet;
          for (const note of notes) warn(note);
          if (flags.json) return printJson({ out, hash, cases, notes });
          const patches = cases.reduce((sum, each) => sum + each.patches, 0);
          print(`Wrote ${flags.out}: ${plural(patches, 'patch', 'patches')} for ${plural(cases.length, 'case')}.`);
          if (cases.some(({ hidden }) => hidden)) print('The release of the hidden cases is in the journal.');
        }),
    );

  withEngineOptions(rebuttal.command('try'))
    .description("run draft tests on a packet's patches")
    .argument('<packet>', 'the unpacked packet')
    .argument('<tests...>', 'each a NAME.in, a NAME.sh, a file for the suite, or a folder of them')
    .requiredOption('--case <id>', 'the case')
    .addOption(jsonOption())
    .action((folder: string, paths: string[], flags: EngineFlags & JsonFlag & { case: string }) => {
      if (/\.zip$/i.test(folder))
        throw new InputError('The packet is still zipped.', 'Unpack it and name its folder.', { file: folder });
      return withCompetition(folder, async (competition) => {
        const drafts = await withJob(competition, ({ signal, activities }) =>
          tryDrafts(competition, { ...flags, paths, signal, activities }),
        );
        if (flags.json) printJson(drafts);
        else drafts.forEach(printDraft);
        if (drafts.some(({ problem }) => problem !== null)) answerNo();
      });
    });

  rebuttal
    .command('add')
    .description("take in a team's proposed tests")
    .argument('<dir>', 'the competition folder')
    .argument('<team>', 'whose they are')
    .argument('<file>', 'a zip or a folder that holds CASE/ folders')
    .addOption(jsonOption())
    .action((folder: string, team: string, path: string, flags: JsonFlag) =>
      withCompetition(folder, async (competition) => {
        const { added, leftOut } = await addSubmission(competition, team, resolve(path));
        if (leftOut.length > 0) answerNo();
        if (flags.json) return printJson({ added, left_out: leftOut });
        for (const file of leftOut) print(`Left out ${file.path}: ${file.cause}`);
        print(`${plural(added.length, 'file')} added to rebuttals/, ${leftOut.length} left out.`);
      }),
    );
}
