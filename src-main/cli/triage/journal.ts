import { InputError, plural, writeAtomically } from '../../lib/index.ts';
import {
  planMerge,
  readMerge,
  SIDES,
  viewJournal,
  viewMerge,
  writeJournalFile,
  type MergeView,
  type Side,
} from '../../workflows/triage/index.ts';
import { collect, jsonOption, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson, printTable } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';
import { carryOut, decisionCommand, viewCommand, withReview, type DecisionFlags, type ViewFlags } from './carry-out.ts';
import { Option, type Command } from 'commander';

type MergeFlags = DecisionFlags & Partial<Record<Side, string[]>> & { keep?: Side };

function printMerge({ incoming, known, skipped, conflicts }: MergeView): void {
  print(`${plural(incoming, 'new decision')}, ${known} already here, ${plural(conflicts.length, 'conflict')}.`);
  for (const what of skipped) print(`Left out, since it belongs to their copy alone: ${what}`);
  for (const conflict of conflicts) {
    print(`Conflict ${conflict.id}`);
    for (const side of SIDES) print(`  ${side}: ${conflict[side].what} (${conflict[side].who}: ${conflict[side].why})`);
  }
}

function addMerge(triage: Command): void {
  decisionCommand(triage, 'merge', "take in another organizer's decisions")
    .argument('<file>', 'the journal that they exported')
    .addOption(new Option('--keep <side>', 'settle every other conflict so').choices(SIDES))
    .option('--ours <id>', 'keep our ruling in this conflict; may be repeated', collect)
    .option('--theirs <id>', 'take their ruling in this conflict; may be repeated', collect)
    .action((folder: string, file: string, flags: MergeFlags) =>
      withReview(folder, flags, async (competition, teamView) => {
        const merge = await readMerge(competition, file);
        const named = [...(flags.ours ?? []), ...(flags.theirs ?? [])];
        const wrong = named.find(
          (id, at) => named.indexOf(id) !== at || !merge.conflicts.some((each) => each.id === id),
        );
        if (wrong !== undefined && merge.incoming.length > 0)
          throw new InputError(`"${wrong}" is no conflict, or is named twice.`, 'Merge with --preview to list them.');
        const choose = (id: string): Side | undefined => SIDES.find((side) => flags[side]?.includes(id)) ?? flags.keep;
        const view = viewMerge(merge, teamView);
        if (!flags.json) printMerge(view);
        if (merge.conflicts.every(({ id }) => choose(id) !== undefined)) {
          // The other organizer's entries keep their own reasons. A reason is needed only to settle a conflict.
          const reason = flags.reason ?? (merge.conflicts.length === 0 ? 'Kept in a merge of journals.' : '');
          return carryOut(
            competition,
            await planMerge(competition, merge, choose),
            teamView,
            { ...flags, reason },
            view,
          );
        }
        answerNo();
        if (flags.json) printJson({ ...view, decided: false, entries: [], effect: null });
        else
          print(
            'Nothing was merged. Settle each conflict with --ours ID or --theirs ID, or all with --keep, and give --reason.',
          );
      }),
    );
}

export function addJournal(triage: Command): void {
  viewCommand(triage, 'journal', 'who decided what, when and why; checks the chain').action(
    (folder: string, flags: ViewFlags) =>
      withReview(folder, flags, (competition, teamView) => {
        const { rows, brokenAt, head } = viewJournal(competition.store.journal.all(), teamView);
        if (brokenAt !== null) answerNo();
        if (flags.json) return printJson({ intact: brokenAt === null, broken_at: brokenAt, head, entries: rows });
        if (head === null) return print('Nothing has been decided yet.');
        printTable(
          ['No.', 'Id', 'When', 'Who', 'State', 'What', 'Why'],
          rows.flatMap(({ number, id, when, who, state, what, why, details }) => [
            [String(number), id.slice(0, 10), when, who, state, what, why],
            ...details.map((line) => ['', '', '', '', '', `  ${line}`, '']),
          ]),
        );
        print(
          brokenAt === null
            ? `The chain is whole. Its head is ${head}.`
            : `The chain breaks at no. ${brokenAt}: the journal was altered.`,
        );
      }),
  );
  triage
    .command('export')
    .description('write the journal for another organizer to merge')
    .argument('<dir>', 'the competition folder')
    .option('--out <file>', 'where to write it (default: the standard output)')
    .addOption(jsonOption())
    .action((folder: string, { out, json }: JsonFlag & { out?: string }) =>
      withCompetition(folder, async (competition) => {
        const snapshot = await competition.snapshot();
        if (out === undefined) return void process.stdout.write(writeJournalFile(snapshot));
        writeAtomically(out, writeJournalFile(snapshot));
        if (json) printJson({ out, entries: snapshot.journal.length });
        else print(`Wrote ${plural(snapshot.journal.length, 'entry', 'entries')} to ${out}.`);
      }),
    );
  addMerge(triage);
}
