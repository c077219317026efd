import { labelTables } from '../counts.ts';
import type { Edition } from '../edition.ts';
import { groupTables } from '../sub-tracks.ts';
import { describeExtent, noticesOf, reportTitle, standingsTable, trackTitle } from '../wording.ts';
import { latexTables } from './tables.ts';

export function writeLatex({ report }: Edition): string {
  const title = `${reportTitle(report)}.`;
  const tracks = report.tracks.flatMap((track) => [
    {
      ...standingsTable(track),
      caption: `${title} ${trackTitle(track)} (${describeExtent(track)}).`,
      notices: noticesOf(track),
    },
    ...labelTables(track).map((table) => ({ ...table, caption: `${title} ${trackTitle(track)}. Patches by label.` })),
  ]);
  const groups = groupTables(report).map((group) => ({ ...group, caption: `${title} ${group.title}.` }));
  return latexTables([...tracks, ...groups]);
}
