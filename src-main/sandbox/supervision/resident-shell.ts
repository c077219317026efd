import { Writable } from 'node:stream';
import { within } from '../../lib/index.ts';
import type { ExecSpec, SandboxFolder, SandboxSpec } from '../sandbox.ts';
import type { Command, CommandLine, Frame } from './container.ts';
import { EndMark } from './end-mark.ts';
import { DEFINE_NEWLINE, exportsOf, quote } from './one-line.ts';
import residentLoop from './scripts/resident-loop.sh?raw';
import residentStart from './scripts/resident-start.sh?raw';
import { shellScript } from '../shell-script.ts';

/**
 * Holds only the resident shell's copy of sh. In /tmp the copy would use the code's disk space, and would free that
 * space when the shell exits, so that a full /tmp would no longer look full.
 */
export const SHELL_FOLDER: SandboxFolder = { path: '/dev/patchcourt', sizeBytes: 4 << 20 };

/**
 * A resident shell is not worth starting for an agent, which needs one exec and may bring its own sh, nor under QEMU,
 * where an exec is a small part of any script's time.
 */
export function wantsResident({ companion, isEntrysImage, image }: SandboxSpec): boolean {
  return !companion && !isEntrysImage && !image.emulated;
}

export const RESIDENT_SHELL: CommandLine = {
  argv: ['sh', '-c', shellScript(residentStart), shellScript(DEFINE_NEWLINE, residentLoop), `${SHELL_FOLDER.path}/sh`],
  env: {},
  hasInput: true,
};

const ANSWER_SECONDS = 10;
const TRAILER_BYTES = 16;
// Text that every shell's `read` leaves unchanged, and that fits the kernel's limit for one argument.
const PLAIN_TEXT = /^[\t\x20-\x7e]{0,100000}$/;

function orderFor({ script, args = [], env = {}, stdin }: ExecSpec): string {
  const words = [script, 'sh', ...args].map(quote).join(' ');
  return `${exportsOf(env)}exec "$1" -c ${words}${stdin === undefined ? ' </dev/null' : ''}`;
}

/**
 * A shell that stays in the container and runs one script after another, which saves an exec of the engine for each.
 * scripts/resident-loop.sh has the protocol. The shell must start before any code under test. Once a script has changed
 * the shell or left a process behind, the shell is closed and later scripts go through the engine.
 */
export class ResidentShell {
  /** True while the shell waits for a script, having found no process but itself and the supervisor. */
  isIdle = false;
  private readonly command: Command;
  private readonly frames: AsyncIterator<Frame>;
  private password = '';

  private constructor(command: Command) {
    this.command = command;
    this.frames = command.frames[Symbol.asyncIterator]();
  }

  /** Null if the shell did not start, or if the kernel does not hide it from the code under test. */
  static async greet(command: Command): Promise<ResidentShell | null> {
    const shell = new ResidentShell(command);
    shell.isIdle = await shell.answers();
    return shell.isIdle ? shell : null;
  }

  /** Null if this shell cannot run the script. The script has then not started, and can be run another way. */
  async start(spec: ExecSpec): Promise<Command | null> {
    if (!this.isIdle) return null;
    this.isIdle = false;
    const [order, mark] = [orderFor(spec), new EndMark()];
    if (PLAIN_TEXT.test(order)) this.command.input.write(`${this.password}\n${mark.format}\n${order}\n`);
    else this.hangUp();
    if (!(await this.answers())) return null;
    this.password = mark.format;
    this.command.input.write('\n');
    return this.follow(mark, spec.stdin !== undefined);
  }

  hangUp(): void {
    this.isIdle = false;
    this.command.hangUp();
  }

  private async answers(): Promise<boolean> {
    const answer = this.readDot().catch(() => false);
    if ((await within(ANSWER_SECONDS, answer)) === true) return true;
    this.hangUp();
    return false;
  }

  /** Waits for the ready signal. Skips the standard error, where a shell may warn of a missing locale. */
  private async readDot(): Promise<boolean> {
    for (;;) {
      const next = await this.frames.next();
      if (next.done === true) return false;
      if (next.value.stream !== 'stderr') return next.value.stream === 'stdout' && next.value.data.toString() === '.';
    }
  }

  private follow(mark: EndMark, hasInput: boolean): Command {
    const { command, frames } = this;
    // Ending the script's input must not close the shell's, which also carries the next order.
    const input = new Writable({ write: (chunk: Buffer, _, done) => void command.input.write(chunk, done) });
    let trailer = '';
    const ending = (): RegExpExecArray | null => (mark.isOnBothStreams ? /^(\d+)( alone)?\n/.exec(trailer) : null);
    async function* output(): AsyncIterable<Frame> {
      while (ending() === null) {
        const next = await frames.next();
        if (next.done === true) return yield* mark.rest();
        const { stream, data } = next.value;
        const { before, after } = stream === 'engine' ? { before: data, after: '' } : mark.split(stream, data);
        // A killed process can finish its last write after the marks, on either stream.
        if (stream === 'stdout') trailer += after.toString('latin1', 0, TRAILER_BYTES);
        yield { stream, data: before };
      }
    }
    return {
      input,
      frames: output(),
      exitCode: async () => {
        const status = ending()?.[1];
        return status === undefined ? command.exitCode(true) : Number(status);
      },
      hangUp: () => {
        this.isIdle = ending()?.[2] !== undefined && (!hasInput || input.writableFinished);
        input.destroy();
        if (!this.isIdle) this.hangUp();
      },
    };
  }
}
