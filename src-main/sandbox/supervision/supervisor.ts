import type { SandboxSpec } from '../sandbox.ts';
import { foldersInMemory } from './confinement.ts';
import type { Channel } from './container.ts';
import expire from './scripts/expire.sh?raw';
import measure from './scripts/measure.sh?raw';
import supervisor from './scripts/supervisor.sh?raw';
import { shellScript } from '../shell-script.ts';

export const EXPIRED_STATUS = 124;

export const SUPERVISOR_SCRIPT = shellScript(measure, supervisor);

export function supervisorArguments(spec: SandboxSpec): string[] {
  return [String(EXPIRED_STATUS), ...foldersInMemory(spec)];
}

export const EXPIRE_SCRIPT = shellScript(expire);

const COMPLAINT_CHARACTERS = 2000;
// Far longer than any real answer. In an entry's own image, the shell could print without end.
const ANSWER_CHARACTERS = 1 << 16;

export type Order =
  | 'hello'
  | 'kill'
  | 'resume'
  | 'measure'
  | 'counters'
  | 'sample'
  | 'count'
  | 'disk'
  | 'expire'
  | `watch ${string} ${string}`;

/** The judge's end of the supervisor's input and output. */
export class Supervisor {
  /** What the runtime said if the supervisor could not start. */
  complaint = '';
  private readonly channel: Channel;
  private isGone = false;
  private readonly waiting: ((lines: string[] | null) => void)[] = [];

  constructor(channel: Channel) {
    this.channel = channel;
    // The body of the HTTP request to attach can leak into the supervisor's input. A line break keeps it out of the
    // first order.
    channel.input.write('\n');
    void this.listen()
      .catch(() => undefined)
      .then(() => this.hangUp());
  }

  /** The lines of the supervisor's answer, or null if the supervisor is gone. */
  order(word: Order): Promise<string[] | null> {
    if (this.isGone) return Promise.resolve(null);
    this.channel.input.write(`${word}\n`);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  hangUp(): void {
    this.isGone = true;
    this.channel.hangUp();
    for (const resolve of this.waiting.splice(0)) resolve(null);
  }

  private async listen(): Promise<void> {
    let unfinished = '';
    const answer: string[] = [];
    for await (const { stream, data } of this.channel.frames) {
      if (stream !== 'stdout') {
        this.complaint = (this.complaint + data.toString()).slice(0, COMPLAINT_CHARACTERS);
        continue;
      }
      const lines = (unfinished + data.toString()).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) {
        if (line === '.') this.waiting.shift()?.(answer.splice(0));
        else answer.push(line);
      }
      if (unfinished.length + answer.join('\n').length > ANSWER_CHARACTERS) return;
    }
  }
}
