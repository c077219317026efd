import { app, protocol, session } from 'electron';
import { fileURLToPath } from 'node:url';

const SCHEME = 'patchcourt';
export const PAGE_URL = `${SCHEME}://console/`;

/** Must be called before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
  ]);
}

/**
 * The page shows competitors' text while this process holds the Docker socket, so the page may go nowhere, open nothing
 * and ask for nothing. Dropping a folder on the window is an attempt to go to it, which is how we learn its path.
 */
export function confinePages(onDropped: (path: string) => void): void {
  const refuse = (url: string): void => {
    if (url.startsWith('file:///')) onDropped(fileURLToPath(url));
  };
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => {
      event.preventDefault();
      refuse(event.url);
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      refuse(url);
      return { action: 'deny' };
    });
  });
}

/** Makes `answer` the only thing that the page can reach. */
export function mountApp(answer: (request: Request) => Response | Promise<Response>): void {
  const { defaultSession } = session;
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionRequestHandler((_contents, permission, decide) => decide(isAllowed(permission)));
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  defaultSession.webRequest.onBeforeRequest({ urls: ['*://*/*', 'ws://*/*', 'wss://*/*'] }, (_details, decide) =>
    decide({ cancel: true }),
  );
  // Otherwise Chromium fetches dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  protocol.handle(SCHEME, (request) =>
    request.url.startsWith(PAGE_URL) ? answer(request) : new Response(null, { status: 404 }),
  );
}
