import type { Competition } from '../../competition/index.ts';
import { writeZip } from '../../lib/index.ts';
import { feedbackText } from './feedback-text.ts';
import { makeFeedback } from './feedback.ts';

/** One text file for each team. */
export async function zipAllFeedback(competition: Competition): Promise<Uint8Array> {
  const files = [];
  for (const { team } of (await competition.roster()).entries)
    files.push({
      name: `feedback-${team}.txt`,
      bytes: Buffer.from(feedbackText(await makeFeedback(competition, team))),
    });
  return writeZip(files);
}
