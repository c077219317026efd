import { z } from 'zod';
import { parseJson } from './chat.ts';

/**
 * - `malformed`: the provider calls the request wrong or too large.
 * - `refused`: trying again will not help, as with a wrong key, a wrong address or a content filter.
 * - `busy`: the provider has no room, or the organizer's account has none.
 * - `unclear`: a server error or a broken connection, which a request may also provoke.
 */
type FailureKind = 'malformed' | 'refused' | 'busy' | 'unclear';

/** One try that gave no chat completion. */
export interface CallFailure {
  kind: FailureKind;
  status: number;
  /** The body to give the agent, without the key. */
  said: string;
  retryAfterSeconds?: number;
}

// Some providers answer 429 to a single request that is larger than the limit for a whole minute.
const NEVER_FITS = /request (is )?too large|(prompt|input) is too long|context.length/i;

const bodySchema = z.object({
  choices: z.array(z.unknown()).optional().catch(undefined),
  error: z.unknown().optional(),
});
const errorSchema = z.object({ code: z.int().min(400).max(599) });

function kindOf(status: number, said: string): FailureKind {
  if ([400, 413, 422].includes(status) || (status === 429 && NEVER_FITS.test(said))) return 'malformed';
  if ([402, 429, 503, 529].includes(status)) return 'busy';
  return status >= 500 || status === 408 ? 'unclear' : 'refused';
}

export function failureIn(status: number, said: string): CallFailure {
  return { kind: kindOf(status, said), status, said };
}

/** A failure for which the provider gave no status. */
export function ownFailure(kind: FailureKind, message: string): CallFailure {
  const error = { message, type: 'api_error', code: 'provider_unreachable' };
  return { kind, status: 502, said: JSON.stringify({ error }) };
}

/** Some providers send an error under status 200, as the body or as an event of a stream. */
export function errorIn(json: string): CallFailure | null {
  const { error } = bodySchema.safeParse(parseJson(json)).data ?? {};
  return error ? failureIn(errorSchema.safeParse(error).data?.code ?? 502, json) : null;
}

/** Null if a body that came with status 200 is a chat completion. A wrong address often answers with a web page. */
export function failureOfBody(text: string): CallFailure | null {
  const error = errorIn(text);
  if (error !== null || bodySchema.safeParse(parseJson(text)).data?.choices) return error;
  return ownFailure('refused', `The answer is no chat completion. Check the endpoint's address: ${text.slice(0, 100)}`);
}

/** `Retry-After` holds seconds or a date. */
export function retryAfterSeconds(headers: Record<string, string | string[] | undefined>): number | undefined {
  const value = String(headers['retry-after'] ?? '').trim();
  const seconds = /^\d+(\.\d+)?$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
