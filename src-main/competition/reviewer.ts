import { AsyncLocalStorage } from 'node:async_hooks';
import { userInfo } from 'node:os';
import { z } from 'zod';
import type { Selection } from '../judge/index.ts';
import { userSettings } from '../lib/index.ts';
import type { Decision, RunnerKind } from '../model/index.ts';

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

/** The person behind one request to a shared console. Each check throws an `InputError` to refuse. */
export interface ActingReviewer {
  name?: string;
  checkDecisions?: (decisions: readonly Decision[]) => void;
  checkRun?: (request: Selection & { runner?: RunnerKind }) => void;
}

// Not a parameter, so that no route can forget to pass it on.
const acting = new AsyncLocalStorage<ActingReviewer>();

/** Whatever `work` decides or runs, also later, is signed by `reviewer` and must pass its checks. */
export function actAs<Result>(reviewer: ActingReviewer, work: () => Result): Result {
  return acting.run(reviewer, work);
}

/** Checks once. What `work` then does, such as a run's own entries in the journal, is signed and not checked again. */
export function afterCheck<Result>(check: (reviewer: ActingReviewer) => void, work: () => Result): Result {
  const reviewer = acting.getStore();
  if (reviewer === undefined) return work();
  check(reviewer);
  return acting.run({ name: reviewer.name }, work);
}

/** `given` is a name for this one decision, as from `--by`. */
export function reviewerName(given?: string): string {
  return given?.trim() || (acting.getStore()?.name ?? reviewerSettings.read().name ?? accountName());
}
