import { startServer, type ServerOptions } from '../../api/index.ts';
import { print, warn } from '../print/output.ts';

/** Serves until the process is told to stop; a second signal ends it at once. */
export async function serveConsole(options: ServerOptions): Promise<void> {
  const server = await startServer(options);
  print(server.url);
  warn(
    'Open this address in a browser. Whoever has it can use the console; `jury add` gives a reviewer their own. Ctrl+C stops it.',
  );
  await new Promise<void>((resolve) => {
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
  await server.close();
}
