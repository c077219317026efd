import { nameMask } from '../../lib/index.ts';
import { describeDrift, standingEntries, type Amendment, type Drift, type JournalEntry } from '../../model/index.ts';

const UNNAMED = 'a hidden case';

/** Amendments are published, so nothing in them may name a case that was hidden when they were made. */
export function wordAmendment(reason: string, drift: readonly Drift[], hiddenCases: readonly string[]): string[] {
  const maskHidden = nameMask(hiddenCases, { matching: 'exact', mask: UNNAMED });
  const changes = drift.map((each) => {
    if (each.kind === 'image') return 'An image was changed.';
    if (each.kind === 'calibration' && hiddenCases.includes(each.id))
      return `The calibration of ${UNNAMED} was ${each.change}.`;
    return each.kind === 'case' && hiddenCases.includes(each.id)
      ? `A hidden case was ${each.change}.`
      : describeDrift(each);
  });
  const sentence = /[.!?]$/.test(reason) ? reason : `${reason}.`;
  return [maskHidden(sentence), ...changes];
}

export function amendmentsOf(journal: readonly JournalEntry[]): Amendment[] {
  return standingEntries(journal).flatMap(({ decision }) =>
    decision.kind === 'amend' ? { changes: decision.changes, ranksBefore: decision.ranksBefore } : [],
  );
}
