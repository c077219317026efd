import { setTimeout as sleep } from 'node:timers/promises';
import { LATE, OrganizerFault, within } from '../../lib/index.ts';
import { noEmulator } from '../images/emulation.ts';
import type { Consumption, Image } from '../sandbox.ts';
import type { Command, CommandLine, Container, StopCause } from './container.ts';
import { RESIDENT_SHELL, ResidentShell } from './resident-shell.ts';
import type { Order, Supervisor } from './supervisor.ts';

export const ORDER_SECONDS = 60;
const KILL_AGAIN_MS = 10;

export function cannotRun(image: Pick<Image, 'name' | 'arch' | 'emulated'>, complaint: string): OrganizerFault {
  // No entry's code has run yet, so the complaint comes from the runtime and can be trusted.
  if (image.emulated && /exec format error/i.test(complaint)) return noEmulator(image.arch);
  return new OrganizerFault(
    'image-unavailable',
    `The image ${image.name} cannot run sh: ${complaint.trim()}. An image needs sh, tar and coreutils, usable by any user.`,
  );
}

/**
 * A container with its supervisor. It remembers why the container stopped, once it has. Under QEMU, code can crash the
 * supervisor (SIGSEGV, SIGBUS) or freeze it (signal 32); either is the entry's failure.
 */
export class SupervisedContainer {
  readonly needsInputRead: boolean;
  readonly hasOuterLimit: boolean;
  resident: ResidentShell | null = null;
  /** True once its counters and samples are those of another container. */
  isWatching = false;
  private readonly container: Container;
  private readonly supervisor: Supervisor;
  private stopped: Promise<StopCause> | null = null;

  constructor(container: Container, supervisor: Supervisor) {
    this.needsInputRead = container.needsInputRead;
    this.hasOuterLimit = container.hasOuterLimit ?? false;
    this.container = container;
    this.supervisor = supervisor;
  }

  start(line: CommandLine): Promise<Command> {
    return this.container.start(line);
  }

  /** Call this before any code under test has run. With no resident shell, each script is an exec of the engine. */
  async startResident(): Promise<void> {
    this.resident = await ResidentShell.greet(await this.start(RESIDENT_SHELL));
    if (this.resident === null) await this.killAll();
  }

  /** Has the supervisor read the cgroup of `other` from now on, if it can find that cgroup. */
  async watch(other: SupervisedContainer): Promise<void> {
    this.isWatching =
      (await this.order(`watch ${this.container.id} ${other.container.id}`))?.includes('found') ?? false;
  }

  async consumption(): Promise<Consumption> {
    return (await this.container.consumption?.()) ?? { cpuSeconds: null, peakMemoryBytes: null, method: null };
  }

  /** Null until an order has found the container stopped. Rejects if it was ended from outside. */
  async stopCause(): Promise<StopCause | null> {
    return this.stopped;
  }

  /** The supervisor's answer, or null if the container has stopped; `stopCause` then says why. */
  async order(word: Order): Promise<string[] | null> {
    if ((await this.stopCause()) !== null) return null;
    const answer = await within(ORDER_SECONDS, this.supervisor.order(word));
    if (Array.isArray(answer)) return answer;
    await (this.stopped ??= answer === LATE ? this.container.stopUnresponsive() : this.container.findStopCause());
    return null;
  }

  /** Returns once no process but the supervisor is left. */
  async killAll(): Promise<void> {
    const deadline = performance.now() + ORDER_SECONDS * 1000;
    while ((await this.order('kill'))?.includes('found')) {
      if (performance.now() > deadline) await (this.stopped ??= this.container.stopUnresponsive());
      await sleep(KILL_AGAIN_MS);
    }
  }

  /** The supervisor then exits, which kills all the rest. */
  hangUp(): void {
    this.resident?.hangUp();
    this.supervisor.hangUp();
  }
}
