import type { Competition } from '../../../competition/index.ts';
import { writeZip } from '../../../lib/index.ts';
import { feedbackText } from './feedback-text.ts';
import { makeFeedback } from './feedback.ts';
import { feedbackPage } from './page/page.ts';

/** A text file and a page for each team. */
export async function zipAllFeedback(competition: Competition): Promise<Uint8Array> {
  const files = [];
  for (const { team } of (await competition.roster()).entries) {
    const feedback = await makeFeedback(competition, team);
    files.push(
      { name: `feedback-${team}.txt`, bytes: Buffer.from(feedbackText(feedback)) },
      { name: `feedback-${team}.html`, bytes: Buffer.from(feedbackPage(feedback)) },
    );
  }
  return writeZip(files);
}
