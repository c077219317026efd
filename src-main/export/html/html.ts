import { VERSION } from '../../lib/index.ts';
import { scoringOf } from '../../model/index.ts';
import type { TrackReport } from '../../scoring/index.ts';
import type { Edition } from '../edition.ts';
import { groupTables, type GroupTable } from '../sub-tracks.ts';
import {
  breakdownTable,
  describeExtent,
  effortTable,
  reportTitle,
  standingsTable,
  teamTitle,
  trackTitle,
  type TextTable,
} from '../wording.ts';
import { countsChart, countsOf, scoreChart } from './charts.ts';
import { markup, type Markup } from './markup.ts';
import { htmlPage } from './page.ts';
import { noticeList, statusMark } from './status.ts';
import { table } from './table.ts';

function standings(track: TrackReport): Markup {
  const afterScore = 3;
  const { columns, rows } = standingsTable(track);
  const charts = track.rows.map(scoreChart(track));
  return table(
    'standings',
    columns.toSpliced(afterScore, 0, { title: 'Score and interval', numeric: false }),
    rows.map((cells, at) => [...cells.slice(0, afterScore), charts[at] ?? '', ...cells.slice(afterScore)]),
  );
}

function counts(track: TrackReport): Markup {
  const columns = ['Team', 'Share', 'Count'].map((title) => ({ title, numeric: false }));
  const rows = track.rows.map((row) => {
    const keys = countsOf(row).map(([word, count]) => markup`<span class="key ${word}">${count} ${word}</span> `);
    return [teamTitle(row), countsChart(row), markup`${keys}`];
  });
  return table('figures', columns, rows);
}

function section(track: TrackReport, live: boolean): Markup {
  const figures = ({ columns, rows }: TextTable): Markup => table('figures', columns, rows);
  const tables = markup`${standings(track)}
<h3>${scoringOf(track).caseResult === 'labels' ? 'Patches by label, and cases with no patch' : 'Cases by outcome'}</h3>${counts(track)}
${track.breakdowns.length > 0 ? markup`<h3>Score by architecture and tag (cases)</h3>${figures(breakdownTable(track))}` : ''}
<h3>Repairs, time and model use</h3>${figures(effortTable(track))}`;
  return markup`<section>
<h2>${trackTitle(track)} ${statusMark(track, live)}</h2>
<p>${describeExtent(track)}</p>
${noticeList(track)}
${track.rows.length > 0 ? tables : ''}
</section>\n`;
}

function groupSection({ title, columns, rows }: GroupTable): Markup {
  return markup`<section>
<h2>${title}</h2>
${table('figures', columns, rows)}
</section>\n`;
}

export function writeHtml({ report, live = false }: Edition): string {
  return htmlPage(
    reportTitle(report),
    markup`<h1>${report.competition}</h1>
<p>Leaderboard on the ${report.set} set</p>
${report.tracks.map((track) => section(track, live))}${groupTables(report).map(groupSection)}
<p>The interval and the rank range say how far a result could move on other cases of the same kind, with 95% confidence.
Judged by Patchcourt ${VERSION}.</p>`,
  );
}
