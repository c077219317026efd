import { stringify } from 'csv-stringify/sync';
import type { Edition } from '../edition.ts';
import { rankingRecords } from '../records.ts';

/** The library's own `escape_formulas` would also turn a negative score into text. */
function defuseFormula(text: string): string {
  return /^(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])/.test(text) ? `'${text}` : text;
}

export function writeCsv({ report }: Edition): string {
  return stringify(rankingRecords(report), {
    cast: { string: defuseFormula, boolean: String },
    quoted_match: /[\r;\t]/,
  });
}
