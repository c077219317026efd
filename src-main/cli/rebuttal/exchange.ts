import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { CASE_SETS, type CaseSet } from '../../model/vocabulary.ts';
import { reviewerName } from '../../platform/reviewer.ts';
import { plural } from '../../platform/text.ts';
import { addSubmission } from '../../rebuttal/intake.ts';
import { journalRelease, makePacket } from '../../rebuttal/packet.ts';
import { tryDrafts, type DraftResult } from '../../rebuttal/try-drafts.ts';
import { checkIsFree, writePacket } from '../../rebuttal/write-packet.ts';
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
import { answerNo, print, printJson, printTable, warn } from '../output.ts';
import { withActivities } from '../with-activities.ts';
import { withCourt } from '../with-court.ts';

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
        withCourt(folder, async (court) => {
          const out = resolve(flags.out);
          checkIsFree(out);
          const packet = await makePacket(court, { ...selectionOf(flags), set: flags.set });
          journalRelease(court, packet, () => ({ who: reviewerName(flags.by), why: flags.reason }));
          await writePacket(court.blobs, packet.files, out);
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
      return withCourt(folder, async (court) => {
        const drafts = await withActivities(({ signal, activities }) =>
          tryDrafts(court, { ...flags, paths, signal, activities }),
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
      withCourt(folder, async (court) => {
        const { added, leftOut } = await addSubmission(court, team, resolve(path));
        if (leftOut.length > 0) answerNo();
        if (flags.json) return printJson({ added, left_out: leftOut });
        for (const file of leftOut) print(`Left out ${file.path}: ${file.cause}`);
        print(`${plural(added.length, 'file')} added to rebuttals/, ${leftOut.length} left out.`);
      }),
    );
}
