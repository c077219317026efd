import type { startServer } from '../api/server.ts';
import { print, warn } from './output.ts';

/** Serves until the process is told to stop; a second signal ends it at once. */
export async function serveConsole(options: Parameters<typeof startServer>[0]): Promise<void> {
  // Other commands need not wait for the console's code to load.
  const server = await (await import('../api/server.ts')).startServer(options);
  print(server.url);
  warn('Open this address in a browser. Whoever has it can use the console. Ctrl+C stops it.');
  await new Promise<void>((resolve) => {
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
  await server.close();
}
