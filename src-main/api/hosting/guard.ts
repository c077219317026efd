import type { MiddlewareHandler } from 'hono';
import { generateCookie, getCookie } from 'hono/cookie';
import { timingSafeEqual } from 'node:crypto';
import { hashBytes } from '../../lib/index.ts';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

function isSame(offered: string | undefined, token: string): boolean {
  return offered !== undefined && timingSafeEqual(Buffer.from(hashBytes(offered)), Buffer.from(hashBytes(token)));
}

/** Lets in only the page that was opened with the token: no other site, and no other name for this address. */
export function loopbackGuard(token: string): MiddlewareHandler {
  return async (c, next) => {
    const refuse = (status: 401 | 403, cause: string): Response => {
      const cure = 'Open the address that `patchcourt serve` printed.';
      return c.req.path.startsWith('/api/')
        ? c.json({ problem: { file: null, line: null, cause, cure } }, status)
        : c.text(`${cause} ${cure}\n`, status);
    };
    // Any port will do, so that a tunnel may forward from another one.
    const host = c.req.header('host') ?? '';
    if (!LOOPBACK_HOST.test(host)) return refuse(403, 'The console answers only on the loopback address.');

    const origin = c.req.header('origin');
    const site = c.req.header('sec-fetch-site') ?? 'none';
    const isForeign = site !== 'none' && site !== 'same-origin' && c.req.path !== '/';
    if (isForeign || (origin !== undefined && origin !== `http://${host}`))
      return refuse(403, 'The request came from another site.');

    // Cookies ignore the port, so each server names its own.
    const cookie = `patchcourt-${hashBytes(token).slice(0, 8)}`;
    const inAddress = isSame(c.req.query('token'), token);
    const inHeaders = isSame(getCookie(c, cookie), token) || isSame(c.req.header('authorization'), `Bearer ${token}`);
    if (!inAddress && !inHeaders) return refuse(401, 'The token is missing or wrong.');

    await next();
    if (inAddress)
      c.header('set-cookie', generateCookie(cookie, token, { httpOnly: true, sameSite: 'Strict', path: '/' }));
    return undefined;
  };
}
