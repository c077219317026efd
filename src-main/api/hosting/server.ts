import type { ConsoleServer, ServerOptions } from './listen.ts';

/** Loads the console's code only now, so that other commands and the desktop app start without it. */
export async function startServer(options: ServerOptions): Promise<ConsoleServer> {
  const { listen } = await import('./listen.ts');
  return listen(options);
}
