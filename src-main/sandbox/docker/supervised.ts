import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { OrganizerFault } from '../../model/errors.ts';
import { noEmulator } from '../images/emulation.ts';
import type { Image } from '../sandbox.ts';
import { LATE, within } from '../waiting.ts';
import { ask, nullIfMissing, type Engine } from './engine.ts';
import { postMortem, sandboxLost, type Wreck } from './post-mortem.ts';
import { Supervisor } from './supervisor.ts';

const ORDER_SECONDS = 60;
const KILL_AGAIN_MS = 10;

function cannotRun(image: Image, complaint: string): OrganizerFault {
  // No entry's code has run yet, so these words are the runtime's.
  if (image.emulated && /exec format error/i.test(complaint)) return noEmulator(image.arch);
  return new OrganizerFault(
    'image-unavailable',
    `The image ${image.name} cannot run sh: ${complaint.trim()}. An image needs sh, tar and coreutils, usable by any user.`,
  );
}

/** A running container, and what is known of its end. */
export class SupervisedContainer {
  readonly engine: Engine;
  readonly container: Docker.Container;
  private readonly supervisor: Supervisor;
  private verdict: Promise<Wreck> | null = null;

  private constructor(engine: Engine, container: Docker.Container, supervisor: Supervisor) {
    this.engine = engine;
    this.container = container;
    this.supervisor = supervisor;
  }

  static async start(
    engine: Engine,
    image: Image,
    options: Docker.ContainerCreateOptions,
  ): Promise<SupervisedContainer> {
    const container = await ask(engine, 'create a container', engine.docker.createContainer(options));
    const attach = container.attach({ hijack: true, stream: true, stdin: true, stdout: true, stderr: true });
    const supervisor = new Supervisor((await ask(engine, 'attach to a container', attach)) as Duplex);
    try {
      await ask(engine, 'start a container', container.start()).catch((error: OrganizerFault) => {
        if (/exec: \\?"sh|exec format error/.test(error.message)) throw cannotRun(image, error.message);
        if (!/device driver|nvidia/i.test(error.message)) throw error;
        throw new OrganizerFault('no-gpu', `${error.message}. Install the NVIDIA Container Toolkit, or grant no GPUs.`);
      });
      const greeting = await within(ORDER_SECONDS, supervisor.order('hello'));
      if (Array.isArray(greeting)) return new SupervisedContainer(engine, container, supervisor);
      throw supervisor.complaint === '' ? sandboxLost('ended as it started') : cannotRun(image, supervisor.complaint);
    } catch (error) {
      supervisor.hangUp();
      throw error;
    }
  }

  /** Null while it is sound. Rejects when it was ended from outside. */
  async wreck(): Promise<Wreck | null> {
    return this.verdict;
  }

  /** The supervisor's answer, or null when the code inside has wrecked the container. */
  async order(word: Parameters<Supervisor['order']>[0]): Promise<string[] | null> {
    if ((await this.wreck()) !== null) return null;
    const answer = await within(ORDER_SECONDS, this.supervisor.order(word));
    if (Array.isArray(answer)) return answer;
    await (this.verdict ??= answer === LATE ? this.putDown() : postMortem(this.engine, this.container));
    return null;
  }

  /** Returns once no process but the supervisor is left. */
  async killAll(): Promise<void> {
    const deadline = performance.now() + ORDER_SECONDS * 1000;
    while ((await this.order('kill'))?.includes('found')) {
      if (performance.now() > deadline) await (this.verdict ??= this.putDown());
      await sleep(KILL_AGAIN_MS);
    }
  }

  /** The supervisor then exits, which kills all the rest. */
  hangUp(): void {
    this.supervisor.hangUp();
  }

  /** For a supervisor that does not answer although its engine does: the code inside has starved it. */
  private async putDown(): Promise<Wreck> {
    const found = await ask(this.engine, 'inspect a container', this.container.inspect()).catch(nullIfMissing);
    if (found === null || !found.State.Running || found.State.Paused) return postMortem(this.engine, this.container);
    await this.container.kill().catch(() => undefined);
    return 'wrecked';
  }
}
