import { zValidator } from '@hono/zod-validator';
import { Hono, type Context } from 'hono';
import type { z } from 'zod';
import type { Competition } from '../competition/index.ts';
import type { ConsoleCache } from './session/queries.ts';
import { refuseTyped } from '../folder/index.ts';
import type { Juror } from '../workflows/jury/index.ts';
import type { ConsoleSession } from './session/session.ts';

export interface ApiEnv {
  Variables: {
    session: ConsoleSession;
    /** Null for the organizer. */
    juror: Juror | null;
    /** False once the caller's address is withdrawn. */
    isAdmitted: () => boolean;
  };
}

/** The start of a file in routes/. Chain the routes onto it, so that the renderer's client gets their types. */
export function router(): Hono<ApiEnv> {
  return new Hono<ApiEnv>();
}

/** The open competition. */
export function competitionOf(c: Pick<Context<ApiEnv>, 'var'>): Competition {
  return c.var.session.requireCompetition();
}

/** The competition as screens may show it without waiting for the folder to be read. */
export function summaryCacheOf(c: Pick<Context<ApiEnv>, 'var'>): ConsoleCache {
  return c.var.session.requireSummaryCache();
}

/** Checks a part of the request, which the handler then reads with `c.req.valid(target)`. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the inferred type is what types the client
export function valid<Target extends 'json' | 'query' | 'param', Schema extends z.ZodType>(
  target: Target,
  schema: Schema,
) {
  return zValidator(target, schema, (result) => {
    if (result.success) return;
    // The validator's own issues lack the values that were given.
    const [issue] = schema.safeParse(result.data, { reportInput: true }).error?.issues ?? [];
    throw issue === undefined ? new Error(result.error.message) : refuseTyped(issue);
  });
}

/** A file for the renderer's `download`. */
export function attachment(name: string, content: string | Uint8Array | ReadableStream<Uint8Array>): Response {
  return new Response(content instanceof Uint8Array ? new Uint8Array(content) : content, {
    headers: {
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(name).replaceAll("'", '%27')}`,
    },
  });
}
