import type { Juror } from '../../workflows/jury/index.ts';

// A reviewer may call GET routes and the routes that are listed here. Every other route, and so any new one, is the organizer's.

/** These take a body and change nothing. */
const READING = new Set([
  'POST /api/journal/undo-preview',
  'POST /api/phases/all-feedback',
  'POST /api/phases/feedback',
  'POST /api/ranking/export',
  'POST /api/rebuttal/preview',
  'POST /api/rules/preview',
  'POST /api/session/refresh',
  'POST /api/triage/preview',
]);

/** These act only through `competition.decide` and `runs.start`, where a conflict of interest is refused. */
const DECIDING = new Set([
  'POST /api/appeals/add',
  'POST /api/journal/undo',
  'POST /api/rebuttal/decide',
  'POST /api/triage/decide',
  'POST /api/triage/rerun',
]);

/** These show the organizer's machine, or hand out the whole folder. */
const ORGANIZERS_ALONE = /^\/api\/(agents\/settings|backup|engines\/settings|start)(\/|$)/;

/** Null when the reviewer may make the request. */
export function whyRefused({ readOnly }: Juror, method: string, path: string): string | null {
  const route = `${method} ${path}`;
  const isRead = method === 'GET' || method === 'HEAD';
  if (isRead) return ORGANIZERS_ALONE.test(path) ? 'Only the organizer can see this.' : null;
  if (READING.has(route)) return null;
  if (readOnly) return 'Your address is read-only.';
  return DECIDING.has(route) ? null : 'Only the organizer can do this.';
}
