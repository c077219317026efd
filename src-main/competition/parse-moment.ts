import { InputError } from '../lib/index.ts';
import { utcMoment } from '../model/index.ts';

/** Now, unless the organizer says when it arrived. */
export function parseMoment(text: string | undefined): string {
  if (text === undefined) return new Date().toISOString();
  const parsed = utcMoment.safeParse(text);
  if (parsed.success) return parsed.data;
  throw new InputError(
    `"${text}" is not a time with its zone.`,
    'Write it as 2027-01-31T23:59:00Z or 2027-01-31T23:59:00+01:00.',
  );
}
