import { scoresheets } from '../../scoring/index.ts';
import type { Edition } from '../edition.ts';
import { markup, type Markup } from '../html/markup.ts';
import { htmlPage } from '../html/page.ts';
import { noticeList, statusMark } from '../html/status.ts';
import { latexTables } from '../latex/tables.ts';
import { groupTables } from '../sub-tracks.ts';
import { describeExtent, reportTitle, trackTitle } from '../wording.ts';
import { BlockWriter, captioned, downloadLink, type Block, type ReportedTrack } from './blocks.ts';
import { breakdownBlocks, solverBlocks } from './cases.ts';
import { auditBlocks, rebuttalBlocks } from './effects.ts';
import { methodBlocks } from './method.ts';
import { costBlocks, rankingBlocks } from './results.ts';
import { REPORT_STYLE } from './style.ts';

interface Section {
  title: string;
  status?: Markup;
  lead?: Markup;
  /** What LaTeX's captions begin with, if not the title. */
  context?: string;
  blocks: Block[];
}

function trackSection({ snapshot, report, scope }: Edition, reported: ReportedTrack): Section {
  const { track } = reported;
  const title = trackTitle(track);
  const isEmpty = track.rows.length === 0 || track.cases === 0;
  return {
    title,
    status: statusMark(track, false),
    lead: markup`<p>${describeExtent(track)}</p>${noticeList(track)}`,
    context: `${title}${track.provisional ? ' (provisional)' : track.unofficial ? ' (unofficial)' : ''}`,
    blocks: isEmpty
      ? []
      : [
          ...rankingBlocks(track),
          ...solverBlocks(reported),
          ...breakdownBlocks(reported, scope === 'public' && report.set === 'hidden'),
          ...costBlocks(track),
          ...auditBlocks(reported, snapshot),
          ...rebuttalBlocks(reported, snapshot),
        ],
  };
}

function sectionsOf(edition: Edition): Section[] {
  const { snapshot, report } = edition;
  const sheets = scoresheets(snapshot, { set: report.set });
  const tracks = report.tracks.flatMap((track, at) => (sheets[at] === undefined ? [] : { track, sheet: sheets[at] }));
  return [
    ...groupTables(report).map((group) => ({
      title: group.title,
      blocks: [captioned('Results by sub-track.', group)],
    })),
    ...tracks.map((reported) => trackSection(edition, reported)),
    { title: 'Rules and versions', context: reportTitle(report), blocks: methodBlocks(edition, tracks) },
  ];
}

/** The edition's write-up. Each table is also there as LaTeX, and each figure as an SVG file. */
export function writeReport(edition: Edition): string {
  const { report, scope } = edition;
  const writer = new BlockWriter();
  const sections = sectionsOf(edition);
  const body = sections.map(
    ({ title, status = '', lead = '', context = title, blocks }, at) => markup`<section id="section-${at + 1}">
<h2>${title} ${status}</h2>
${lead}
${blocks.map((block) => writer.write(block, context))}</section>\n`,
  );
  const contents = sections.map(({ title }, at) => markup`<li><a href="#section-${at + 1}">${title}</a></li>`);
  const audience = scope === 'full' ? ' It has the full scope, and may name hidden cases.' : '';
  return htmlPage(
    `${reportTitle(report)}: report`,
    markup`<h1>${report.competition}</h1>
<p>Report on the ${report.set} set${report.frozen ? `, edition ${report.edition}` : ''}.${audience}
${downloadLink('Save all tables as LaTeX', 'tables.tex', 'application/x-tex', latexTables(writer.tables))}</p>
<nav><ol>${contents}</ol></nav>
${body}`,
    REPORT_STYLE,
  );
}
