import type { Hono } from 'hono';
import { hc, type ClientResponse } from 'hono/client';
import type { ApiEnv, ScreenProblem } from '../../../src-main/api/index.ts';
import { journalSeenHeader } from './journal-seen.ts';

/** What the main process refused or failed to do, with the cure. */
class ApiError extends Error {
  readonly problem: ScreenProblem;

  constructor(problem: ScreenProblem) {
    super(`${problem.cause} ${problem.cure}`);
    this.problem = problem;
  }
}

/** For a form to throw when it finds a mistake itself. The message appears at the field of that name. */
export function refusal(field: string, cause: string, cure: string = ''): Error {
  return new ApiError({ file: null, line: null, cause, cure, field });
}

export function problemOf(error: unknown): ScreenProblem {
  if (error instanceof ApiError) return error.problem;
  return { file: null, line: null, cause: error instanceof Error ? error.message : String(error), cure: '' };
}

/** The typed client of `api/routes/NAME.ts`. */
export function client<Routes extends Hono<ApiEnv>>(name: string): ReturnType<typeof hc<Routes>> {
  return hc<Routes>(`${location.origin}/api/${name}`, { headers: journalSeenHeader });
}

export type ApiResponse = Pick<Response, 'ok' | 'status' | 'headers'> & { json(): Promise<unknown> };

/** What a route answers when it accepts the request. */
export type BodyOf<Reply> =
  Reply extends ClientResponse<infer Body, infer Status, string> ? ([Status] extends [400] ? never : Body) : never;

/** Throws an `ApiError` unless the request succeeded. */
export async function accepted<Reply extends ApiResponse>(request: Promise<Reply>): Promise<Reply> {
  const place = { file: null, line: null };
  const reply = await request.catch(() => {
    throw new ApiError({ ...place, cause: 'Patchcourt does not answer.', cure: 'Check that it is still running.' });
  });
  if (reply.ok) return reply;
  const body = (await reply.json().catch(() => null)) as { problem?: ScreenProblem } | null;
  throw new ApiError(
    body?.problem ?? { ...place, cause: `The request failed with ${reply.status}.`, cure: 'Try again.' },
  );
}

export async function call<Reply extends ApiResponse>(request: Promise<Reply>): Promise<BodyOf<Reply>> {
  return (await (await accepted(request)).json()) as BodyOf<Reply>;
}
