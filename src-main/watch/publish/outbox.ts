import type { Competition } from '../../competition/index.ts';
import type { Delivery } from '../../store/index.ts';
import { appealText, hiddenOutcomesOf, listTeamAppeals, type HiddenOutcome } from '../../workflows/appeals/index.ts';
import { feedbackPage, feedbackText, makeFeedback, pointsText } from '../../workflows/entries/index.ts';
import { LOOSE } from '../inbox/uploads.ts';
import { quoted } from '../inbox/walk.ts';
import { teamOf } from '../mailboxes.ts';
import type { SharedFiles } from './shared-files.ts';

const NOUNS: Record<Delivery['kind'], string> = {
  version: 'a version',
  rebuttal: 'rebuttal tests',
  appeal: 'an appeal',
};
const AGAIN = 'It is not taken in. To try again, change it or send it under another name.';

export function titleOf({ name }: Delivery): string {
  return name === LOOSE ? 'The loose files' : quoted(name);
}

/** Nothing for a delivery that has no answer yet. */
export function receiptFiles(deliveries: readonly Delivery[]): SharedFiles {
  const files: SharedFiles = {};
  for (const delivery of deliveries) {
    const { number, kind, received, answer } = delivery;
    if (answer === null) continue;
    const opening = `${titleOf(delivery)} arrived at ${received}, as ${NOUNS[kind]}.`;
    const lines = [opening, ...answer.lines, ...(answer.isTaken ? [] : [AGAIN])];
    files[`${answer.isTaken ? 'receipt' : 'refused'}-${String(number).padStart(3, '0')}.txt`] = `${lines.join('\n')}\n`;
  }
  return files;
}

function outcomesText(outcomes: readonly HiddenOutcome[]): string {
  const lines = outcomes.flatMap(({ case: id, track, outcome, points, void: isVoid, patches }) => [
    `${id} (${track}): ${outcome}, ${isVoid ? 'void' : points === null ? 'not counted' : pointsText(points)}`,
    ...patches.flatMap(({ name, label, rejected }) => {
      const said = [label, rejected && 'rejected as a bypass'].filter(Boolean).join(', ');
      return said === '' ? [] : `  ${name}: ${said}`;
    }),
  ]);
  return ["The team's own outcomes on the hidden cases", '', ...lines, ''].join('\n');
}

/**
 * All that a team is told besides its receipts. It follows from the store and the journal alone, whichever process judged
 * or decided. Nothing of the hidden set goes out, not even the totals, until an organizer has released it.
 */
export async function resultFiles(competition: Competition, mailbox: string): Promise<SharedFiles> {
  const snapshot = await competition.snapshot();
  const team = teamOf(mailbox, snapshot.teams);
  if (team === undefined) return { 'feedback.txt': null, 'feedback.html': null, 'hidden-outcomes.txt': null };
  const outcomes = await hiddenOutcomesOf(competition, team);
  const appeals = await listTeamAppeals(competition, team);
  const feedback = await makeFeedback(competition, team, { withHiddenTotals: outcomes !== null });
  return {
    'feedback.txt': feedbackText(feedback),
    'feedback.html': feedbackPage(feedback),
    'hidden-outcomes.txt': outcomes && outcomesText(outcomes),
    ...Object.fromEntries(appeals.map((each) => [`appeal-${each.id}.txt`, appealText(each)])),
  };
}
