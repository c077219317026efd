import type { MiddlewareHandler } from 'hono';
import { generateCookie, getCookie } from 'hono/cookie';
import { timingSafeEqual } from 'node:crypto';
import { hashBytes } from '../../lib/index.ts';
import { findJuror, type Juror } from '../../workflows/jury/index.ts';
import type { ApiEnv } from '../routing.ts';
import { whyRefused } from './access.ts';

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::(\d+))?$/;
const OPEN_THE_ADDRESS = 'Open the address that `patchcourt serve` printed, or ask the organizer for one of your own.';

function isSame(offered: string, token: string): boolean {
  return timingSafeEqual(Buffer.from(hashBytes(offered)), Buffer.from(hashBytes(token)));
}

/** Lets in only a page that was opened with the organizer's token or a reviewer's: no other site, and no other name for this address. */
export function loopbackGuard(organizersToken: string): MiddlewareHandler<ApiEnv> {
  return async (c, next) => {
    const refuse = (status: 401 | 403, cause: string, cure: string = OPEN_THE_ADDRESS): Response =>
      c.req.path.startsWith('/api/')
        ? c.json({ problem: { file: null, line: null, cause, cure } }, status)
        : c.text(`${cause} ${cure}\n`, status);
    // Any port will do, so that a tunnel may forward from another one.
    const [host, port = '80'] = LOOPBACK_HOST.exec(c.req.header('host') ?? '') ?? [];
    if (host === undefined) return refuse(403, 'The console answers only on the loopback address.');

    const origin = c.req.header('origin');
    const site = c.req.header('sec-fetch-site') ?? 'none';
    const isForeign = site !== 'none' && site !== 'same-origin' && c.req.path !== '/';
    if (isForeign || (origin !== undefined && origin !== `http://${host}`))
      return refuse(403, 'The request came from another site.');

    // Cookies ignore the port, so each server names its own.
    const cookie = `patchcourt-${port}`;
    const inAddress = c.req.query('token');
    const bearer = /^Bearer (.+)$/.exec(c.req.header('authorization') ?? '')?.[1];
    const token = inAddress ?? bearer ?? getCookie(c, cookie) ?? '';
    if (!isSame(token, organizersToken)) {
      // An address holds for one competition, and only while that one is open.
      const lookUp = (): Juror | null => {
        const { competition } = c.var.session;
        return competition && findJuror(competition.folder, token);
      };
      const juror = lookUp();
      if (juror === null) return refuse(401, 'The token is missing, wrong or withdrawn.');
      const refusal = whyRefused(juror, c.req.method, c.req.path);
      if (refusal !== null) return refuse(403, refusal, 'Ask the organizer who gave you the address.');
      c.set('juror', juror);
      c.set('isAdmitted', () => lookUp() !== null);
    }

    await next();
    if (inAddress !== undefined)
      c.header('set-cookie', generateCookie(cookie, token, { httpOnly: true, sameSite: 'Strict', path: '/' }));
    return undefined;
  };
}
