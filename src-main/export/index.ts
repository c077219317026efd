export { verifyBundle, type Verification } from './bundle/verify-bundle.ts';
export { EXPORT_SCOPES } from './edition.ts';
export { EXPORT_FORMATS, exportRanking, type ExportFormat, type ExportOptions } from './export-ranking.ts';
export { Markup, markup } from './html/markup.ts';
export { htmlPage } from './html/page.ts';
export { narrowSnapshot } from './redaction/narrow.ts';
export { groupTables } from './sub-tracks.ts';
export {
  describeExtent,
  formatScore,
  noticesOf,
  reportTitle,
  standingsTable,
  teamTitle,
  trackTitle,
} from './wording.ts';
