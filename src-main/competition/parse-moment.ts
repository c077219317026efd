import { InputError } from '../lib/index.ts';
import { utcMoment } from '../model/index.ts';

const AT_FIELD = { field: 'received' };

/** Now, unless the organizer gives a time. */
export function parseAnyMoment(text: string | undefined): string {
  if (text === undefined) return new Date().toISOString();
  const parsed = utcMoment.safeParse(text);
  if (parsed.success) return parsed.data;
  const cure = 'Write it as 2027-01-31T23:59:00Z or 2027-01-31T23:59:00+01:00.';
  throw new InputError(`"${text}" is not a time with its zone.`, cure, AT_FIELD);
}

/** When something arrived. A version from the future would stay final over later ones. */
export function parseMoment(text: string | undefined): string {
  const [moment, now] = [parseAnyMoment(text), new Date().toISOString()];
  if (text === undefined || moment <= now) return moment;
  throw new InputError(`${text} is in the future.`, `Give a time up to ${now.slice(0, 19)}Z.`, AT_FIELD);
}
