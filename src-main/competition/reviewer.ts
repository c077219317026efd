import { userInfo } from 'node:os';
import { z } from 'zod';
import { userSettings } from '../lib/index.ts';

/** The name under which this user's decisions go into the journal; null until it has been asked for. */
export const reviewerSettings = userSettings(
  'reviewer',
  z.object({ name: z.string().trim().min(1).nullable().default(null) }),
);

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A user in a container often has no entry in /etc/passwd.
    return 'organizer';
  }
}

/** `given` is a name for this one decision, as from `--by`. */
export function reviewerName(given?: string): string {
  return given?.trim() || (reviewerSettings.read().name ?? accountName());
}
