import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '../../lib/index.ts';
import type { ExecResult, ExecSpec } from '../sandbox.ts';
import { CutOff, NotStarted, type Command } from './container.ts';
import { POLL_MS, startInOwnShell } from './own-shell.ts';
import { ExecStreams } from './streams.ts';
import { ORDER_SECONDS, type SupervisedContainer } from './supervised-container.ts';

const PIPE_BYTES = 32 << 10;
const DRAIN_SECONDS = 10;
// An engine closes a command's output when the command exits. If the command still runs this long after its output
// closed, the connection was lost.
const EXIT_AFTER_OUTPUT_SECONDS = 10;

async function carryOutput(command: Command, streams: ExecStreams): Promise<void> {
  try {
    for await (const { stream, data } of command.frames) {
      if (stream === 'engine') throw new NotStarted(data.toString());
      await streams.deliver(stream, data);
    }
  } catch (error) {
    throw error instanceof NotStarted ? error : new CutOff();
  }
}

/** Polls for the exit code, and calls `between` after each poll. Gives null as soon as `between` gives false. */
async function awaitExit(command: Command, seconds: number, between: () => Promise<boolean>): Promise<number | null> {
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const isLastPoll = performance.now() > deadline;
    const exitCode = await command.exitCode();
    if (exitCode !== null) return exitCode;
    if (isLastPoll) throw new CutOff();
    if (!(await between())) return null;
    await sleep(POLL_MS);
  }
}

/** Runs one script. The caller must check that the container still runs before it trusts the result or the error. */
export async function runExec(target: SupervisedContainer, spec: ExecSpec, signal: AbortSignal): Promise<ExecResult> {
  const { stdin, inCompanion = false } = spec;
  const command = (await target.resident?.start(spec)) ?? (await startInOwnShell(target, spec));
  const startedMs = performance.now();
  const streams = new ExecStreams(spec);
  if (stdin !== undefined) streams.feed(command.input);
  const output = carryOutput(command, streams);
  let watching = true;
  const exit = output.then(() => awaitExit(command, EXIT_AFTER_OUTPUT_SECONDS, () => Promise.resolve(watching)));
  try {
    const ending = await streams.ending(exit, signal);
    const seconds = (performance.now() - startedMs) / 1000;
    if (ending === 'exited') return streams.conclude(ending, await exit, seconds);
    if (!inCompanion) {
      // If the output had already closed, this may be a lost connection and no time-out. Then `exit` rejects.
      const hadEnded = (await within(0, output)) === undefined;
      if (hadEnded && ending === 'timeout') await exit;
      // Kill repeatedly: under a very short limit, the script may start only after the first kill. Some runtimes never
      // report the exit of a command with unread input, so do not wait for such an exit.
      const mayHaveUnreadInput = target.needsInputRead && streams.fedBytes > PIPE_BYTES;
      await awaitExit(command, 2 * ORDER_SECONDS, async () => {
        await target.killAll();
        return !mayHaveUnreadInput && (await target.stopCause()) === null;
      });
      await within(mayHaveUnreadInput ? 1 : DRAIN_SECONDS, output);
    }
    return streams.conclude(ending, null, seconds);
  } finally {
    watching = false;
    streams.discard();
    command.hangUp();
  }
}
