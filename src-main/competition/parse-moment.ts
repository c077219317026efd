import { InputError } from '../lib/index.ts';
import { utcMoment } from '../model/index.ts';

/** Now, unless the organizer says when it arrived. A version from the future would stay final over later ones. */
export function parseMoment(text: string | undefined): string {
  const [now, field] = [new Date().toISOString(), 'received'];
  if (text === undefined) return now;
  const parsed = utcMoment.safeParse(text);
  if (!parsed.success) {
    const cure = 'Write it as 2027-01-31T23:59:00Z or 2027-01-31T23:59:00+01:00.';
    throw new InputError(`"${text}" is not a time with its zone.`, cure, { field });
  }
  if (parsed.data <= now) return parsed.data;
  throw new InputError(`${text} is in the future.`, `Give a time up to ${now.slice(0, 19)}Z.`, { field });
}
