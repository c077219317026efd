import {
  applyChange,
  previewChange,
  reviewerName,
  type Competition,
  type PlannedChange,
} from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { showPreview, viewJournal, withTeamView, type TeamView } from '../../workflows/triage/index.ts';
import { byOption, dryRunOption, jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson } from '../print/output.ts';
import { printPreview } from '../print/print-preview.ts';
import { withCompetition } from '../with-competition.ts';
import type { Command } from 'commander';

export interface ViewFlags extends JsonFlag {
  blind?: boolean;
}

export interface DecisionFlags extends ViewFlags {
  reason?: string;
  by?: string;
  dryRun?: boolean;
}

export function viewCommand(triage: Command, name: string, description: string): Command {
  return triage
    .command(name)
    .description(description)
    .argument('<dir>', 'the competition folder')
    .option('--blind', 'show and name teams by their aliases')
    .addOption(jsonOption());
}

export function decisionCommand(triage: Command, name: string, description: string): Command {
  return viewCommand(triage, name, description)
    .option('--reason <text>', 'why, for the journal')
    .addOption(dryRunOption('show the effect on the ranking, and decide nothing'))
    .addOption(byOption());
}

export function withReview(
  folder: string,
  { blind = false }: ViewFlags,
  work: (competition: Competition, teamView: TeamView) => void | Promise<void>,
): Promise<void> {
  return withCompetition(folder, (competition) =>
    withTeamView(competition, blind, (teamView) => work(competition, teamView)),
  );
}

/** Shows a plan's effect and, unless only that was asked for, writes it. `more` are further fields for the JSON. */
export async function carryOut(
  competition: Competition,
  plan: PlannedChange,
  teamView: TeamView,
  flags: DecisionFlags,
  more: object = {},
): Promise<void> {
  const { reason: why = '', dryRun, json } = flags;
  if (!dryRun && why.trim() === '')
    throw new InputError('A decision needs a reason.', 'Add --reason TEXT, or --preview to see only its effect.');
  const effect = showPreview(await previewChange(competition, plan), teamView);
  const written = new Set(
    dryRun ? [] : applyChange(competition, plan, { who: reviewerName(flags.by), why }).map(({ id }) => id),
  );
  const entries = viewJournal(competition.store.journal.all(), teamView).rows.filter(({ id }) => written.has(id));
  if (json) return printJson({ ...more, decided: !dryRun, entries, effect });
  printPreview(effect);
  for (const { id, what, details } of entries) {
    print(`${id.slice(0, 10)}  ${what}`);
    for (const line of details) print(`  ${line}`);
  }
  if (dryRun) print('Nothing was decided.');
}
