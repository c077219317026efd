import type { Writable } from 'node:stream';
import { OrganizerFault } from '../../lib/index.ts';
import type { Consumption } from '../sandbox.ts';

/** Why a container stopped, when the organizer is not at fault. `crashed` is any other end that its own code caused. */
export type StopCause = 'out-of-memory' | 'out-of-disk' | 'expired' | 'crashed';

export interface Frame {
  /** `engine` is the engine's own complaint, which nothing inside a container can send. */
  stream: 'stdout' | 'stderr' | 'engine';
  data: Buffer;
}

/** A connection to one process in a container. */
export interface Channel {
  input: Writable;
  frames: AsyncIterable<Frame>;
  hangUp(): void;
}

export interface Command extends Channel {
  /** Null while it runs. Rejects with `NotStarted` when it never did; a command that has greeted is known to have. */
  exitCode(hasGreeted?: boolean): Promise<number | null>;
}

export interface CommandLine {
  argv: string[];
  env: Record<string, string>;
  hasInput: boolean;
}

/** What an engine provides for a running container. Everything else is shared by the engines. */
export interface Container {
  /** For engines that name a container's cgroup after its id. */
  readonly id?: string;
  /** True if the runtime reports a command's exit only after the command has read all its input. */
  readonly needsInputRead: boolean;
  /** True if a cgroup above it has much the same memory limit, which its code may meet first. */
  readonly hasOuterLimit?: boolean;
  start(line: CommandLine): Promise<Command>;
  /** The CPU time and memory that the engine recorded, for engines that record them. */
  consumption?(): Promise<Consumption>;
  /** Why the supervisor has exited, from the engine's records alone. Rejects if it was ended from outside. */
  findStopCause(): Promise<StopCause>;
  /** Gives up on a container whose supervisor is connected but does not answer, and says why it stopped. */
  stopUnresponsive(): Promise<StopCause>;
}

/** The runtime could not start a command. */
export class NotStarted extends OrganizerFault {
  constructor(detail: string) {
    super('engine-error', `The engine could not start a command in a sandbox. ${detail}`.trim());
  }
}

export function sandboxLost(what: string): OrganizerFault {
  return new OrganizerFault('sandbox-lost', `A sandbox ${what}. Run again to judge what it held.`);
}

/** A command's connection ended before the command did. The caller should check whether its container has stopped. */
export class CutOff extends OrganizerFault {
  constructor() {
    super('sandbox-lost', sandboxLost('lost its connection to the judge').message);
  }
}

/** The supervisor was killed, and the engine's records do not say by whom. The code inside may have brought it about. */
export class KilledUnexplained extends OrganizerFault {
  constructor(keeper: 'cluster' | 'engine' = 'cluster') {
    super('sandbox-lost', sandboxLost(`was killed, and the ${keeper} does not say why`).message);
  }
}
