import type { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import type Docker from 'dockerode';
import { z } from 'zod';
import { codeOf, OrganizerFault, within } from '../../lib/index.ts';
import type { Consumption, Image } from '../sandbox.ts';
import {
  NotStarted,
  sandboxLost,
  type Channel,
  type Command,
  type CommandLine,
  type Container,
  type StopCause,
} from '../supervision/container.ts';
import { cannotRun, ORDER_SECONDS, SupervisedContainer } from '../supervision/supervised-container.ts';
import { Supervisor } from '../supervision/supervisor.ts';
import { ask, isPodman, nullIfMissing, type Engine } from './connection/engine.ts';
import { readFrames } from './frames.ts';
import { lifetimeSecondsOf } from './podman/container-spec.ts';
import { createOnPodman } from './podman/create-container.ts';
import { findStopCause, KILLED_STATUS } from './stop-cause.ts';

// A dead connection must be noticed early, or its silence would be blamed on the code in the sandbox.
const KEEP_ALIVE_MS = 15_000;

// The engine gives 0 for what it does not know, and under cgroup v2 it knows no peak.
const figure = z.number().positive().nullable().catch(null);
const statsSchema = z.object({
  cpu_stats: z
    .object({ cpu_usage: z.object({ total_usage: figure }) })
    .nullable()
    .catch(null),
  memory_stats: z.object({ max_usage: figure }).nullable().catch(null),
});

/**
 * Podman resets the connection of a command that ends with input unread, which the code inside can bring about. If the
 * connection was really lost the command still runs, and the caller sees that.
 */
async function* untilReset(socket: Duplex): AsyncIterable<Buffer> {
  try {
    yield* socket as AsyncIterable<Buffer>;
  } catch (error) {
    if (codeOf(error) !== 'EPIPE' && codeOf(error) !== 'ECONNRESET') throw error;
  }
}

function channelOf(socket: Duplex, mayBeReset: boolean = false): Channel {
  socket.on('error', () => undefined);
  if (socket instanceof TLSSocket) socket.setKeepAlive(true, KEEP_ALIVE_MS);
  return {
    input: socket,
    frames: readFrames(mayBeReset ? untilReset(socket) : socket),
    hangUp: () => socket.destroy(),
  };
}

/**
 * Asks for a connection to a process. dockerode never ends such a request, so a request that the engine refuses is
 * aborted here. Otherwise its connection would stay open and keep Patchcourt from exiting.
 */
async function askForSocket(
  engine: Engine,
  action: string,
  request: (abortSignal: AbortSignal) => Promise<NodeJS.ReadWriteStream>,
): Promise<Duplex> {
  const refused = new AbortController();
  try {
    return (await ask(engine, action, request(refused.signal))) as Duplex;
  } catch (error) {
    refused.abort();
    throw error;
  }
}

class DockerContainer implements Container {
  readonly needsInputRead = false;
  readonly id: string;
  private readonly engine: Engine;
  private readonly container: Docker.Container;
  private readonly uid: number;
  private readonly expiresMs: number;

  constructor(engine: Engine, container: Docker.Container, uid: number, expiresMs: number) {
    this.id = container.id;
    this.expiresMs = expiresMs;
    this.uid = uid;
    this.engine = engine;
    this.container = container;
  }

  async start({ argv, env, hasInput }: CommandLine): Promise<Command> {
    const request = this.container.exec({
      Cmd: argv,
      Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
      User: `${this.uid}:${this.uid}`,
      AttachStdin: hasInput,
      AttachStdout: true,
      AttachStderr: true,
    });
    const exec = await ask(this.engine, 'prepare a command', request);
    const socket = await askForSocket(this.engine, 'start a command', (abortSignal) =>
      exec.start({ hijack: true, stdin: true, abortSignal }),
    );
    // Keep our half of the socket open when the engine closes its half. Otherwise a pending write fails, and unread
    // output is lost.
    socket.allowHalfOpen = true;
    const exitCode = async (hasGreeted: boolean = false): Promise<number | null> => {
      const { Running, Pid, ExitCode } = await ask(this.engine, 'inspect a command', exec.inspect());
      if (Running || ExitCode === null) return null;
      // Docker has no process id for a command that never started, whatever status it gives that. Podman has none
      // for any command that has ended.
      if (Pid === 0 && !hasGreeted && ExitCode !== KILLED_STATUS) throw new NotStarted('');
      return ExitCode;
    };
    return { ...channelOf(socket, hasInput && isPodman(this.engine)), exitCode };
  }

  async consumption(): Promise<Consumption> {
    const request = this.container.stats({ stream: false, 'one-shot': true });
    const stats = statsSchema.safeParse(await ask(this.engine, "read a container's statistics", request)).data;
    const cpuNanoseconds = stats?.cpu_stats?.cpu_usage.total_usage ?? null;
    return {
      cpuSeconds: cpuNanoseconds === null ? null : cpuNanoseconds / 1e9,
      peakMemoryBytes: stats?.memory_stats?.max_usage ?? null,
      method: 'the cgroup, read by the engine',
    };
  }

  findStopCause(): Promise<StopCause> {
    return findStopCause(this.engine, this.container, Date.now() >= this.expiresMs);
  }

  /** The engine answers and the supervisor does not, so the code inside has starved it. */
  async stopUnresponsive(): Promise<StopCause> {
    const found = await ask(this.engine, 'inspect a container', this.container.inspect()).catch(nullIfMissing);
    if (found === null || !found.State.Running || found.State.Paused) return this.findStopCause();
    await this.container.kill().catch(() => undefined);
    return 'crashed';
  }
}

/** Starts a container whose first process answers orders, and waits for its greeting. */
export async function startAttached(
  engine: Engine,
  image: Image,
  options: Docker.ContainerCreateOptions,
): Promise<{ container: Docker.Container; supervisor: Supervisor }> {
  const explain = (error: OrganizerFault): never => {
    if (/exec: \\?"sh|executable file `sh`|exec format error/.test(error.message))
      throw cannotRun(image, error.message);
    if (!/device driver|nvidia/i.test(error.message)) throw error;
    throw new OrganizerFault('no-gpu', `${error.message}. Install the NVIDIA Container Toolkit, or grant no GPUs.`);
  };
  const creation = isPodman(engine) ? createOnPodman(engine.docker, options) : engine.docker.createContainer(options);
  const container = await ask(engine, 'create a container', creation);
  // Podman sets a container up when it is attached to, and Docker when it is started.
  const socket = await askForSocket(engine, 'attach to a container', (abortSignal) =>
    container.attach({ hijack: true, stream: true, stdin: true, stdout: true, stderr: true, abortSignal }),
  ).catch(explain);
  const supervisor = new Supervisor(channelOf(socket));
  try {
    await ask(engine, 'start a container', container.start()).catch(explain);
    const greeting = await within(ORDER_SECONDS, supervisor.order('hello'));
    if (Array.isArray(greeting)) return { container, supervisor };
    throw supervisor.complaint === '' ? sandboxLost('ended as it started') : cannotRun(image, supervisor.complaint);
  } catch (error) {
    supervisor.hangUp();
    throw error;
  }
}

export async function startContainer(
  engine: Engine,
  image: Image,
  options: Docker.ContainerCreateOptions,
  uid: number,
): Promise<SupervisedContainer> {
  const expiresMs = Date.now() + (lifetimeSecondsOf(options) ?? Infinity) * 1000;
  const { container, supervisor } = await startAttached(engine, image, options);
  return new SupervisedContainer(new DockerContainer(engine, container, uid, expiresMs), supervisor);
}
