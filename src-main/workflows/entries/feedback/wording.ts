import { plural } from '../../../lib/index.ts';
import type { CaseFeedback, PatchFeedback, TeamFeedback, TrackFeedback } from './types.ts';

// What the text and the page both say.

export const HIDDEN_UNTOLD = 'Nothing is told yet.';
export const WITHHELD = 'No result is told before the deadline.';
export const STALE = 'Judged before the entry or the case changed; it will be judged again.';

/** What a team must know before it reads any figure. */
export function noticesOf({ disqualified, public: { pending, smoke_tests } }: TeamFeedback): string[] {
  const failed = smoke_tests.filter(({ status }) => status === 'failed');
  return [
    ...(disqualified ? ['The team is disqualified, so it has no score and no rank. The organizers can say why.'] : []),
    ...failed.map(
      ({ track, cases }) =>
        `This version failed the smoke test of ${track}, on ${cases.join(', ')}, so it gets no full run there. ` +
        "It is still the team's final version until another arrives.",
    ),
    ...(pending.length > 0 ? [`This version has not been judged on ${plural(pending.length, 'public case')}.`] : []),
  ];
}

export function pointsText(points: number): string {
  return `${Number(points.toFixed(2))} ${Math.abs(points) === 1 ? 'point' : 'points'}`;
}

export function countsOf({ outcomes, labels }: TrackFeedback): [word: string, count: number][] {
  return Object.entries({ ...outcomes, ...labels }).filter(([, count]) => count > 0);
}

/** Without the results that are still an earlier version's. */
export function casesOfThisVersion({ public: { cases, pending } }: TeamFeedback): CaseFeedback[] {
  const isPending = new Set(pending);
  return cases.filter((each) => !isPending.has(each.case));
}

export function remarksOn({
  notes,
  failed_public_tests,
  failed_rebuttal_tests,
  open_findings,
}: PatchFeedback): string[] {
  const placeOf = (path: string | null, line: number | null): string =>
    path === null ? '' : ` at ${path}${line === null ? '' : `:${line}`}`;
  return [
    ...notes,
    ...failed_public_tests.map(({ id, message }) => `fails ${id}: ${message}`),
    ...failed_rebuttal_tests.map((name) => `fails the accepted rebuttal test ${name}`),
    ...open_findings.map(
      ({ rule, path, line }) => `the audit asks about ${rule}${placeOf(path, line)}; an organizer will decide`,
    ),
  ];
}

export function verdictOn({ label, message, open_findings }: PatchFeedback, withheld: boolean): string {
  const said = [label, message].filter(Boolean).join('. ');
  if (open_findings.length > 0) return `${said || 'builds'} (under review)`;
  return said || (withheld ? 'taken' : 'passes');
}
