import { getRequestListener } from '@hono/node-server';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../../lib/index.ts';
import { portToServe, recordPort } from '../../workflows/jury/index.ts';
import { createApp } from '../app.ts';
import { judgeUnattended } from '../jobs/judging.ts';
import { ConsoleSession } from '../session/session.ts';
import { loopbackGuard } from './guard.ts';

export interface ServerOptions {
  /** With no folder, the console opens on its Start screen. */
  folder?: string;
  /** By default the port of the jury's addresses, or with no jury any free one. */
  port?: number;
  /** Starts judging at once. */
  run?: boolean;
}

export interface ConsoleServer {
  /** The console's address, including the token. */
  url: string;
  session: ConsoleSession;
  /** Stops any run, keeping what is finished. */
  close(): Promise<void>;
}

/** The console on loopback, behind a random token. */
export async function listen({ folder, port: wanted, run = false }: ServerOptions): Promise<ConsoleServer> {
  const session = new ConsoleSession(null);
  if (folder !== undefined) await session.open(folder);
  const token = randomBytes(24).toString('hex');
  const juryPort = folder === undefined ? null : portToServe(folder);
  const port = wanted ?? juryPort ?? 0;
  const listener = getRequestListener(createApp(session, loopbackGuard(token)).fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    await session.dispose();
    throw new InputError(
      `Port ${port} cannot be used (${messageOf(error)}).`,
      juryPort === null
        ? 'Choose another with --port, or leave it out.'
        : "Stop what listens there, or choose another with --port and change it in the jury's addresses.",
    );
  }
  const { port: bound } = server.address() as AddressInfo;
  // A second console on any free port leaves the jury's addresses as they are.
  if (folder !== undefined && (juryPort === null || port !== 0)) recordPort(folder, bound);
  if (run && folder !== undefined) judgeUnattended(session);
  return {
    url: `http://127.0.0.1:${bound}/?token=${token}`,
    session,
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await session.dispose();
    },
  };
}
