import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import { WebSocket, type ClientOptions } from 'ws';
import { z } from 'zod';
import { LATE, messageOf, OrganizerFault, within } from '../../lib/index.ts';
import { CutOff, NotStarted, type Command, type Frame } from '../supervision/container.ts';
import type { Cluster } from './cluster.ts';

// The client's own `Exec` has no back pressure, so its credentials are put on a socket of ours.
// This is the first version that can end an input, and came with Kubernetes 1.30.
const PROTOCOL = 'v5.channel.k8s.io';
const STREAM = { stdin: 0, stdout: 1, stderr: 2, status: 3, close: 255 };
const MESSAGE_BYTES = 32 << 10;
const CONNECT_MS = 60_000;
// Load balancers drop a connection that is quiet for a minute.
const PING_MS = 20_000;
const PONG_SECONDS = 15;

const statusSchema = z.object({
  status: z.string().optional(),
  reason: z.string().optional(),
  message: z.string().default(''),
  details: z.object({ causes: z.array(z.object({ message: z.string() })).optional() }).optional(),
});

/** One exec or attachment. */
export class PodChannel implements Command {
  readonly input: Writable;
  readonly frames: Readable;
  private readonly socket: WebSocket;
  private status = '';

  private constructor(socket: WebSocket) {
    this.socket = socket;
    this.frames = new Readable({ objectMode: true, read: () => socket.resume() });
    this.input = new Writable({
      write: (chunk: Buffer, _, done) => this.send(chunk, done),
      final: (done) => socket.send(Buffer.of(STREAM.close, STREAM.stdin), () => done()),
    }).on('error', () => undefined);
    const pings = setInterval(() => socket.readyState === WebSocket.OPEN && socket.ping(), PING_MS).unref();
    socket.on('error', () => undefined);
    socket.on('message', (message: Buffer) => this.receive(message));
    socket.on('close', () => {
      clearInterval(pings);
      this.frames.push(null);
    });
  }

  static async open(cluster: Cluster, pod: string, verb: 'exec' | 'attach', query: string[][]): Promise<PodChannel> {
    const server = cluster.config.getCurrentCluster()?.server.replace(/\/$/, '');
    // A runtime ends an attachment's input when either output closes, and the supervisor closes its standard error.
    const search = new URLSearchParams({ stdin: 'true', stdout: 'true', stderr: String(verb === 'exec') });
    for (const [key = '', value = ''] of query) search.append(key, value);
    const url = `${server}/api/v1/namespaces/${cluster.namespace}/pods/${pod}/${verb}?${search.toString()}`;
    try {
      const options: ClientOptions = { handshakeTimeout: CONNECT_MS, perMessageDeflate: false };
      await cluster.config.applyToHTTPSOptions(options);
      const channel = new PodChannel(new WebSocket(url.replace(/^http/, 'ws'), PROTOCOL, options));
      await once(channel.socket, 'open');
      return channel;
    } catch (cause) {
      throw new OrganizerFault('engine-error', `The cluster would not ${verb} in a pod: ${messageOf(cause)}.`, {
        cause,
      });
    }
  }

  /** Waits for a first line end on the standard output, which proves that the command has started. */
  async skipGreeting(seconds: number): Promise<void> {
    const frames = this.frames.iterator({ destroyOnReturn: false });
    const first = await within(seconds, frames.next());
    if (first !== LATE && !first.done) return void (await frames.return?.());
    const ended = first === LATE ? null : this.exitCode();
    this.hangUp();
    throw (await ended) === null ? new CutOff() : new NotStarted('');
  }

  async exitCode(): Promise<number | null> {
    if (this.socket.readyState !== WebSocket.CLOSED) return Promise.resolve(null);
    if (!this.status.trimEnd().endsWith('}')) throw new CutOff();
    const { status, reason, message, details } = statusSchema.parse(JSON.parse(this.status));
    if (status === 'Success') return 0;
    const exitCode = Number(details?.causes?.[0]?.message);
    if (reason === 'NonZeroExitCode' && Number.isInteger(exitCode)) return exitCode;
    throw new NotStarted(message);
  }

  /** Whether the other end of this very connection still answers. */
  async isConnected(): Promise<boolean> {
    if (this.socket.readyState !== WebSocket.OPEN) return false;
    const pong = new Promise((resolve) => this.socket.once('pong', resolve));
    this.socket.ping();
    return (await within(PONG_SECONDS, pong)) !== LATE;
  }

  hangUp(): void {
    this.input.destroy();
    this.socket.terminate();
  }

  private send(chunk: Buffer, done: (error?: Error) => void): void {
    const message = Buffer.concat([Buffer.of(STREAM.stdin), chunk.subarray(0, MESSAGE_BYTES)]);
    const rest = chunk.subarray(MESSAGE_BYTES);
    this.socket.send(message, (error) => (error || rest.length === 0 ? done(error) : this.send(rest, done)));
  }

  private receive(message: Buffer): void {
    const [stream, data] = [message[0], message.subarray(1)];
    if (data.length === 0) return;
    if (stream === STREAM.status) this.status += data.toString();
    if (stream !== STREAM.stdout && stream !== STREAM.stderr) return;
    const frame: Frame = { stream: stream === STREAM.stdout ? 'stdout' : 'stderr', data };
    if (!this.frames.push(frame)) this.socket.pause();
  }
}
