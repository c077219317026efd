import { Hono, type MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { basename } from 'node:path';
import { asCaller } from './hosting/as-caller.ts';
import { rendererFile } from './hosting/static-files.ts';
import { explain } from './problems.ts';
import type { ApiEnv } from './routing.ts';
import type { ConsoleSession } from './session/session.ts';

/** The folder stays flat: routes/NAME.ts is mounted at /api/NAME. */
const ROUTES = import.meta.glob<Hono<ApiEnv>>('./routes/*.ts', { eager: true, import: 'default' });

const SELF = "'self'";
const NONE = "'none'";

const HEADERS = secureHeaders({
  strictTransportSecurity: false,
  // Electron crashes on this header when it comes from a custom scheme.
  originAgentCluster: false,
  contentSecurityPolicy: {
    defaultSrc: [NONE],
    scriptSrc: [SELF],
    // The dialog, pane and chart libraries write style elements. With no other source allowed, a style can send nothing out.
    styleSrc: [SELF, "'unsafe-inline'"],
    imgSrc: [SELF, 'data:'],
    connectSrc: [SELF],
    baseUri: [NONE],
    formAction: [NONE],
    frameAncestors: [NONE],
  },
});

/** The page and its API. With no `guard`, every caller is the organizer. */
export function createApp(session: ConsoleSession, guard?: MiddlewareHandler<ApiEnv>): Hono<ApiEnv> {
  const app = new Hono<ApiEnv>();
  app.use(HEADERS, async (c, next) => {
    c.set('session', session);
    c.set('juror', null);
    c.set('isAdmitted', () => true);
    await next();
    c.header('cache-control', 'no-store');
  });
  if (guard !== undefined) app.use(guard);
  app.use(asCaller);
  for (const [file, routes] of Object.entries(ROUTES)) app.route(`/api/${basename(file, '.ts')}`, routes);
  app.get('*', async (c) => (await rendererFile(c.req.path)) ?? c.notFound());
  app.onError((error, c) => {
    const { status, problem } = explain(error, session.competition?.folder);
    return c.json({ problem }, status);
  });
  return app;
}
