import type { Blobs, Snapshot } from '../model/index.ts';
import { writeBundle } from './bundle/bundle.ts';
import { makeEdition, type Edition, type EditionOptions } from './edition.ts';
import { buildBenchTracks, writeBuildBench } from './formats/build-bench.ts';
import { writeBuildBenchResults } from './formats/build-bench-results.ts';
import { writeCsv } from './formats/csv.ts';
import { writeJson } from './formats/json.ts';
import { writeLatex } from './latex/latex.ts';
import { writeMarkdown } from './formats/markdown.ts';
import { writeXlsx } from './formats/xlsx.ts';
import { writeHtml } from './html/html.ts';
import { writeReport } from './report/report.ts';

export const EXPORT_FORMATS = [
  'csv',
  'json',
  'html',
  'markdown',
  'latex',
  'xlsx',
  'build-bench',
  'build-bench-results',
  'bundle',
  'report',
] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions extends EditionOptions {
  format: ExportFormat;
}

export interface ExportedFile {
  fileName: string;
  mediaType: string;
  bytes: Buffer;
  /** For a warning, since not every format can say so itself. */
  provisional: boolean;
}

interface Writer {
  ending: string;
  mediaType: string;
  write: (edition: Edition, blobs: Pick<Blobs, 'read'>) => string | Promise<Buffer>;
}

const WRITERS: Record<ExportFormat, Writer> = {
  csv: { ending: '.csv', mediaType: 'text/csv; charset=utf-8', write: writeCsv },
  json: { ending: '.json', mediaType: 'application/json', write: writeJson },
  html: { ending: '.html', mediaType: 'text/html; charset=utf-8', write: writeHtml },
  markdown: { ending: '.md', mediaType: 'text/markdown; charset=utf-8', write: writeMarkdown },
  latex: { ending: '.tex', mediaType: 'application/x-tex', write: writeLatex },
  xlsx: {
    ending: '.xlsx',
    mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    write: writeXlsx,
  },
  'build-bench': { ending: '-build-bench.json', mediaType: 'application/json', write: writeBuildBench },
  'build-bench-results': { ending: '-build-bench.zip', mediaType: 'application/zip', write: writeBuildBenchResults },
  bundle: { ending: '-bundle.zip', mediaType: 'application/zip', write: writeBundle },
  report: { ending: '-report.html', mediaType: 'text/html; charset=utf-8', write: writeReport },
};

/** Safe in a header and on every file system. */
function fileStem({ report, scope, anonymous }: Edition, track: string | undefined): string {
  const words = [
    report.competition.slice(0, 60),
    track?.slice(0, 40),
    report.set,
    'ranking',
    scope === 'full' && 'full',
    anonymous && 'anonymous',
  ];
  const plain = words.filter(Boolean).join(' ').normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join('-');
}

/** The same snapshot and options always give the same bytes. */
export async function exportRanking(
  snapshot: Snapshot,
  options: ExportOptions,
  blobs: Pick<Blobs, 'read'>,
): Promise<ExportedFile> {
  const { ending, mediaType, write } = WRITERS[options.format];
  const edition = makeEdition(snapshot, options);
  const content = await write(edition, blobs);
  const ranked = options.format.startsWith('build-bench') ? buildBenchTracks(edition.report) : edition.report.tracks;
  return {
    fileName: fileStem(edition, options.track) + ending,
    mediaType,
    bytes: typeof content === 'string' ? Buffer.from(content) : content,
    provisional: ranked.some(({ provisional }) => provisional),
  };
}
