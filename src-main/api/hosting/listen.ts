import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../../lib/index.ts';
import { createApp } from '../app.ts';
import { judgeUnattended } from '../jobs/judging.ts';
import { ConsoleSession } from '../session/session.ts';
import { loopbackGuard } from './guard.ts';

export interface ServerOptions {
  /** With no folder, the console opens on its Start screen. */
  folder?: string;
  /** By default any free port. */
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
export async function listen({ folder, port = 0, run = false }: ServerOptions): Promise<ConsoleServer> {
  const session = new ConsoleSession(null);
  if (folder !== undefined) await session.open(folder);
  const token = randomBytes(24).toString('hex');
  const app = createApp(session);
  const guarded = new Hono().use(loopbackGuard(token)).all('*', (c) => app.fetch(c.req.raw));
  const listener = getRequestListener(guarded.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    await session.dispose();
    throw new InputError(
      `Port ${port} cannot be used (${messageOf(error)}).`,
      'Choose another with --port, or leave it out.',
    );
  }
  if (run && folder !== undefined) judgeUnattended(session);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    session,
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await session.dispose();
    },
  };
}
