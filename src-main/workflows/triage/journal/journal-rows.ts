import { describeWeaknessKind } from '../../../calibration/index.ts';
import { plural, type Hash } from '../../../lib/index.ts';
import { findBrokenLink, shortAppealId, subjectOf, type Decision, type JournalEntry } from '../../../model/index.ts';
import type { TeamView } from '../blind.ts';
import { ruleTitle } from '../inbox/finding-items.ts';
import { itemId } from '../inbox/item.ts';
import { describeRejudge, listRejudged } from './rejudge-words.ts';
import { undoings } from './undo.ts';

export interface JournalRow extends Omit<JournalEntry, 'decision'> {
  /** From 1. */
  number: number;
  kind: Decision['kind'];
  what: string;
  /** For a rejudging, a line for each result with its old and its new verdict. */
  details: string[];
  /** `replaced`: a later decision on the same subject stands. */
  state: 'stands' | 'replaced' | 'undone';
  /** The inbox item that it rules on. */
  item: string | null;
}

export interface JournalView {
  rows: JournalRow[];
  /** The number of the first entry that was altered or follows a removed one. */
  brokenAt: number | null;
  /** The last link, which vouches for all before it. */
  head: Hash | null;
}

const PAST = {
  clear: 'Cleared',
  uphold: 'Upheld',
  defer: 'Deferred',
  accept: 'Accepted',
  reject: 'Rejected',
  dismiss: 'Dismissed',
};

function describeAuthors(teams: readonly string[]): string {
  if (teams.length === 0) return 'in a patch that is not entered now';
  return `by ${teams.length > 2 ? plural(teams.length, 'team') : teams.join(' and ')}`;
}

export function describeDecision(decision: Decision, { team, authors, text }: TeamView): string {
  switch (decision.kind) {
    case 'finding':
      return `${PAST[decision.ruling]} "${ruleTitle(decision.rule)}" on ${decision.case}, ${describeAuthors(authors(decision.case, decision.change))}`;
    case 'weakness':
      return `${PAST[decision.ruling]} "${describeWeaknessKind(decision.rule).title}" on ${decision.case}`;
    case 'similarity':
      return `${PAST[decision.ruling]} the likeness of ${decision.teams.map(team).sort().join(' and ')}`;
    case 'void-case':
      return `Voided ${decision.case} for all teams`;
    case 'disqualify':
      return `Disqualified ${team(decision.team)}`;
    case 'rejudge':
      return describeRejudge(decision);
    case 'rebuttal-test':
      return `${PAST[decision.ruling]} the test ${text(decision.name)} on ${decision.case}`;
    case 'rebuttal-release':
      return `Released the rebuttal packet of ${plural(decision.cases.length, 'case')}`;
    case 'rebuttal-close':
      return `Closed the rebuttal of ${decision.track} with ${plural(decision.tests.length, 'test')}`;
    case 'select-entry':
      return `Chose version ${decision.version.slice(0, 10)} of ${team(decision.team)}`;
    case 'freeze':
      return 'Froze the final';
    case 'amend':
      return `Amended the final: ${text(decision.changes.join(' '))}`;
    case 'appeal':
      return `Took in the appeal ${shortAppealId(decision.appeal)} of ${team(decision.team)}${decision.onCase === null ? '' : ` on ${decision.onCase}`}`;
    case 'appeal-answer':
      return `${PAST[decision.ruling]} the appeal ${shortAppealId(decision.appeal)} of ${team(decision.team)}`;
    case 'outcomes-release':
      return `Released their own outcomes on hidden cases to ${plural(decision.teams.length, 'team')}`;
    case 'undo':
      return `Undid ${decision.entry.slice(0, 10)}`;
  }
}

function itemOf(decision: Decision): string | null {
  if (decision.kind === 'finding') return itemId('finding', decision.case, decision.change, decision.rule);
  if (decision.kind === 'weakness') return itemId('weakness', decision.case, decision.key);
  if ('appeal' in decision) return shortAppealId(decision.appeal);
  return decision.kind === 'similarity' ? itemId('similar-entries', decision.signal) : null;
}

export function viewJournal(journal: readonly JournalEntry[], teamView: TeamView): JournalView {
  const undone = undoings(journal);
  const latest = new Map(
    journal.filter(({ id }) => !undone.has(id)).map(({ id, decision }) => [subjectOf(decision), id]),
  );
  const rows = new Map<string, JournalRow>();
  for (const [at, { decision, ...entry }] of journal.entries()) {
    const subject = subjectOf(decision);
    const target = decision.kind === 'undo' ? rows.get(decision.entry) : undefined;
    rows.set(entry.id, {
      ...entry,
      why: teamView.text(entry.why),
      number: at + 1,
      kind: decision.kind,
      what: target ? `Undid no. ${target.number}: ${target.what}` : describeDecision(decision, teamView),
      details: decision.kind === 'rejudge' ? listRejudged(decision, teamView) : [],
      state: undone.has(entry.id)
        ? 'undone'
        : subject === null || latest.get(subject) === entry.id
          ? 'stands'
          : 'replaced',
      item: itemOf(decision),
    });
  }
  const broken = findBrokenLink(journal);
  return {
    rows: [...rows.values()],
    brokenAt: broken === null ? null : broken + 1,
    head: journal.at(-1)?.link ?? null,
  };
}
