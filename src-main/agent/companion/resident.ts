import { Duplex, PassThrough } from 'node:stream';
import { z } from 'zod';
import { OrganizerFault } from '../../lib/index.ts';
import type { Sandbox } from '../../sandbox/index.ts';
import { MAX_REQUEST_BYTES } from '../gateway/gateway.ts';
import residentProgram from './resident.py?raw';
import { runInCompanion } from './run-script.ts';

// With room to spare, so that a request that is somewhat too large is told so.
const MAX_CONNECTION_BYTES = 2 * MAX_REQUEST_BYTES;

const messageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ready'), port: z.int() }),
  z.object({ kind: z.enum(['open', 'data', 'build']), id: z.int(), data: z.string() }),
  z.object({
    kind: z.literal('seen'),
    subject: z.enum(['outputs', 'worktree']),
    digests: z.array(z.tuple([z.string(), z.string()])),
  }),
]);

export interface ResidentHooks {
  lifetimeSeconds: number;
  /** The agent's clock. */
  now: () => number;
  onConnection: (connection: Duplex) => void;
  onBuild: (answer: (text: string) => void) => void;
  onError: (error: unknown) => void;
}

type SeenContents = Map<string, { digest: string; sinceSeconds: number }>;

/** The judge's end of resident.py. */
export class Resident {
  /** Whether resident.py ended before it was told to. */
  hasEndedEarly = false;
  private readonly hooks: ResidentHooks;
  private isStopped = false;
  private readonly orders = new PassThrough();
  private readonly connections = new Map<number, { stream: Duplex; roomBytes: number }>();
  private readonly seen: Record<'outputs' | 'worktree', SeenContents> = { outputs: new Map(), worktree: new Map() };

  constructor(hooks: ResidentHooks) {
    this.hooks = hooks;
  }

  /** Gives the port on which the agent reaches the judge. */
  start(sandbox: Sandbox): Promise<number> {
    return new Promise((resolve, reject) => {
      runInCompanion(sandbox, {
        python: residentProgram,
        schema: messageSchema,
        stdin: this.orders,
        timeoutSeconds: this.hooks.lifetimeSeconds,
        onMessage: (message) => (message.kind === 'ready' ? resolve(message.port) : this.take(message)),
      }).then(
        ({ complaint }) => {
          this.hasEndedEarly = !this.isStopped;
          const message = `The managed runtime needs python3, 3.8 or later. Set another agent_image. ${complaint}`;
          reject(new OrganizerFault('image-unavailable', message));
        },
        (error: Error) => {
          reject(error);
          this.hooks.onError(error);
        },
      );
    });
  }

  /**
   * When, on the agent's clock, the path last changed to this content. Null if the watcher did not see this content
   * there.
   */
  seenSince(subject: 'outputs' | 'worktree', path: string, digest: string): number | null {
    const seen = this.seen[subject].get(path);
    return seen?.digest === digest ? seen.sinceSeconds : null;
  }

  stop(): void {
    this.isStopped = true;
    for (const { stream } of this.connections.values()) stream.destroy();
    if (!this.orders.writableEnded) this.orders.end('{"kind":"quit"}\n');
  }

  /** Sending an empty buffer closes the connection. */
  private send(id: number, data: Buffer): void {
    if (this.orders.writableEnded || this.orders.destroyed) return;
    this.orders.write(`${JSON.stringify({ kind: 'data', id, data: data.toString('base64') })}\n`);
  }

  private take(message: Exclude<z.infer<typeof messageSchema>, { kind: 'ready' }>): void {
    if (this.orders.writableEnded) return;
    if (message.kind === 'seen') {
      const { subject, digests } = message;
      const since = (path: string, digest: string): number =>
        this.seenSince(subject, path, digest) ?? Number(this.hooks.now().toFixed(3));
      this.seen[subject] = new Map(
        digests.map(([path, digest]) => [path, { digest, sinceSeconds: since(path, digest) }]),
      );
    } else if (message.kind === 'build') this.hooks.onBuild((text) => this.send(message.id, Buffer.from(text)));
    else if (message.kind === 'open') this.open(message.id);
    else this.receive(message.id, Buffer.from(message.data, 'base64'));
  }

  private open(id: number): void {
    const stream = new Duplex({
      read: () => undefined,
      write: (chunk: Buffer, _encoding, done) => {
        if (chunk.length > 0) this.send(id, chunk);
        done();
      },
    });
    stream.on('error', () => undefined).on('finish', () => stream.destroy());
    stream.on('close', () => {
      this.connections.delete(id);
      this.send(id, Buffer.alloc(0));
    });
    this.connections.set(id, { stream, roomBytes: MAX_CONNECTION_BYTES });
    this.hooks.onConnection(stream);
  }

  private receive(id: number, data: Buffer): void {
    const connection = this.connections.get(id);
    if (connection === undefined) return;
    connection.roomBytes -= data.length;
    if (data.length === 0 || connection.roomBytes < 0) connection.stream.destroy();
    else connection.stream.push(data);
  }
}
