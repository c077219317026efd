import { resultsOf, type Edition } from '../edition.ts';

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function writeJson(edition: Edition): string {
  return jsonText(edition.scope === 'full' ? { ...edition.report, results: resultsOf(edition) } : edition.report);
}
