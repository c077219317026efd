import { once } from 'node:events';
import { createServer, request, type IncomingMessage } from 'node:http';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../files/scratch.ts';
import { testDockerHost } from './rig.ts';

/** For the requests whose method and address match, as in `GET /info`. Bodies are JSON. */
export interface Difference {
  on: RegExp;
  /** Answers with this status and body, and the engine is not asked. */
  instead?: () => [number, unknown] | Promise<[number, unknown]>;
  request?: (body) => unknown;
  answer?: (body) => unknown;
}

const changed = async (message: IncomingMessage, change: (body) => unknown) =>
  JSON.stringify(change(JSON.parse(String(await buffer(message)))));

/** Stands in for an engine that cannot be had: the rig's engine, but for these differences. */
export async function standInEngine(...differences: Difference[]) {
  const socketPath = testDockerHost.replace('unix://', '');
  const asked: string[] = [];
  const server = createServer(async (incoming, outgoing) => {
    const { method, url: path } = incoming;
    asked.push(`${method} ${path}`);
    const difference = differences.find(({ on }) => on.test(`${method} ${path}`));
    const send = (status: number, body: string) =>
      outgoing.writeHead(status, { 'content-type': 'application/json' }).end(body);
    if (difference?.instead) {
      const [status, body] = await difference.instead();
      return send(status, JSON.stringify(body));
    }
    const { 'content-length': _, ...headers } = incoming.headers;
    const onward = request({ socketPath, method, path, headers: difference?.request ? headers : incoming.headers });
    onward.on('error', () => outgoing.destroy());
    onward.on('response', async (answer) => {
      if (difference?.answer) send(answer.statusCode, await changed(answer, difference.answer));
      else answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    if (difference?.request) onward.end(await changed(incoming, difference.request));
    else incoming.pipe(onward);
  });
  server.on('upgrade', ({ method, url, headers }, client: Socket, rest) => {
    const engine = connect({ path: socketPath, allowHalfOpen: true });
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    engine.write(Buffer.concat([Buffer.from(`${method} ${url} HTTP/1.1\r\n${lines.join('')}\r\n`), rest]));
    const cut = () => [client, engine].forEach((socket) => socket.destroy());
    client.on('error', cut).pipe(engine).on('error', cut).pipe(client);
  });
  const path = join(scratchFolder(), 'engine.sock');
  await once(server.listen(path), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { dockerHost: `unix://${path}`, asked };
}

/** What Docker from the snap says of itself on Ubuntu. */
export const SNAP: Difference = {
  on: /^GET \/info/,
  answer: (info) => ({
    ...info,
    DockerRootDir: '/var/snap/docker/common/var-lib-docker',
    SecurityOptions: ['name=apparmor', 'name=seccomp,profile=builtin', 'name=cgroupns'],
  }),
};

/** QEMU 8.2.2 on Arm: whatever opens its own memory map dies of SIGSEGV. */
export const CRASHING_QEMU: Difference = {
  on: /^POST \/containers\/\w+\/exec/,
  request: (exec) =>
    exec.Cmd.includes('/proc/self/maps') ? { ...exec, Cmd: exec.Cmd.with(3, 'kill -s SEGV $$') } : exec,
};
