import type { Command } from 'commander';
import { addDecisions } from '../triage/decisions.ts';
import { addJournal } from '../triage/journal.ts';
import { addList } from '../triage/list.ts';
import { addRejudge } from '../triage/rejudge.ts';
import { addAccept } from '../triage/weaknesses.ts';

export function register(program: Command): void {
  const triage = program
    .command('triage')
    .description('review findings, organizer faults and weak cases, and keep the journal');
  for (const add of [addList, addDecisions, addAccept, addRejudge, addJournal]) add(triage);
}
