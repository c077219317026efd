import { randomUUID } from 'node:crypto';
import { Readable, type Duplex, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { sendUnaryData, ServerDuplexStream, ServerUnaryCall } from '@grpc/grpc-js';
import { ask, type Engine } from '../../connection/engine.ts';
import { loadServices } from './buildkit-protocol.ts';
import { loginForImage } from '../registry-login.ts';

// During a build, BuildKit calls back to its client over gRPC. dockerode's own session does not do here: it offers one
// login to every registry, and it cannot send the context, which the containerd store takes in no other way.

/** BuildKit fetches any address on this host from the session. */
const CONTEXT_HOST = 'http://buildkit-session';
/** gRPC refuses a message of more than 4 MiB. */
const CHUNK_BYTES = 2 ** 20;
const SERVING = 1;

export interface BuildKitSession {
  /** For the build's request. */
  options: { version: 2; session: string; remote: string };
  close: () => void;
}

async function* inChunks(source: AsyncIterable<Uint8Array>): AsyncGenerator<{ data: Uint8Array }> {
  for await (const bytes of source)
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield { data: bytes.subarray(at, at + CHUNK_BYTES) };
}

function credentials({ request }: ServerUnaryCall<{ host: string }, object>, reply: sendUnaryData<object>): void {
  const { username = '', password, identitytoken } = loginForImage(`${request.host}/`) ?? {};
  reply(null, { username, secret: identitytoken ?? password ?? '' });
}

function dialSession({ docker }: Engine, id: string): Promise<Duplex> {
  const headers = { Upgrade: 'h2c', 'X-Docker-Expose-Session-Uuid': id, 'X-Docker-Expose-Session-Name': 'patchcourt' };
  const request = { method: 'POST', path: '/session', hijack: true, headers, statusCodes: { 200: true } } as const;
  return new Promise((resolve, reject) => {
    docker.modem.dial(request, (error, socket) => (error ? reject(error) : resolve(socket as Duplex)));
  });
}

/** `packContext` gives the build's context as a tar archive, and may be called more than once. */
export async function openSession(engine: Engine, packContext: () => Readable): Promise<BuildKitSession> {
  const [grpc, services] = await Promise.all([import('@grpc/grpc-js'), loadServices()]);
  const server = new grpc.Server();
  // BuildKit ends a session that fails its health checks.
  server.addService(services['grpc.health.v1.Health'], {
    Check: (_: unknown, reply: sendUnaryData<object>) => reply(null, { status: SERVING }),
  });
  server.addService(services['moby.filesync.v1.Auth'], { Credentials: credentials });
  server.addService(services['moby.upload.v1.Upload'], {
    Pull(call: ServerDuplexStream<object, object>): void {
      pipeline(Readable.from(inChunks(packContext())), call as Writable).catch((error: unknown) =>
        call.emit('error', error),
      );
    },
  });
  const id = randomUUID();
  const socket = await ask(engine, 'open a session for BuildKit', dialSession(engine, id));
  server.createConnectionInjector(grpc.ServerCredentials.createInsecure()).injectConnection(socket);
  return {
    options: { version: 2, session: id, remote: `${CONTEXT_HOST}/${id}` },
    close(): void {
      server.forceShutdown();
      socket.destroy();
    },
  };
}
