import type { Competition } from '../../competition/index.ts';
import { exportRanking, htmlPage, markup } from '../../export/index.ts';
import { scoreVisibility } from '../../workflows/entries/index.ts';
import type { SharedFiles } from './shared-files.ts';

/** The public export of the public set. The final is never published unattended: an organizer exports it. */
export async function siteFiles(competition: Competition): Promise<SharedFiles> {
  const snapshot = await competition.snapshot();
  const { name, cadence } = snapshot.rules;
  if (scoreVisibility(snapshot) !== 'public') {
    const when = cadence.deadline === undefined ? '' : `, ${cadence.deadline}`;
    const body = markup`<h1>${name}</h1>\n<p>The leaderboard appears here after the deadline${when}.</p>`;
    return { 'leaderboard.json': null, 'index.html': htmlPage(name, body) };
  }
  const bytesOf = async (format: 'html' | 'json'): Promise<Buffer> =>
    (
      await exportRanking(
        snapshot,
        { format, set: 'public', scope: 'public', anonymous: false, live: true },
        competition.blobs,
      )
    ).bytes;
  return { 'leaderboard.json': await bytesOf('json'), 'index.html': await bytesOf('html') };
}
