import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecResult, ExecSpec } from '../sandbox.ts';
import { ExecStreams } from '../streams.ts';
import { within } from '../waiting.ts';
import { CutOff, NotStarted, type Command } from './container.ts';
import { EndMark } from './end-mark.ts';
import { ORDER_SECONDS, type SupervisedContainer } from './supervised-container.ts';

// The outer shell offers the script's processes to the kernel's memory killer ahead of the supervisor, holds the
// pipes open whatever the script does with them, and, unless other execs may run beside it, kills what is left so
// that the engine need not wait for it.
// Engines drop output that is still unread soon after an exit, so the shell stops until the judge has read it all.
// The script may have left a pipe non-blocking, hence the repeated tries.
const wrapper = (isAlone: boolean, drains: boolean): string => `
exec 3>&2 2>/dev/null
echo 1000 >/proc/self/oom_score_adj
patchcourt_mark=$1; shift
(exec sh -c "$0" sh "$@" 2>&3 3>&-)
status=$?
${isAlone ? 'kill -9 -1' : ''}
tries=0
for pipe in 1 3; do
  until printf "$patchcourt_mark" >&$pipe; do [ $((tries += 1)) -lt 100000 ] || exit $status; done
done
${drains ? 'cat >/dev/null' : ''}
kill -s STOP $$
exit $status
`;
const LOOK_AGAIN_MS = 20;
const PIPE_BYTES = 32 << 10;
const DRAIN_SECONDS = 10;
// An engine ends a command's output when the command has exited, so one that still runs after this was cut off.
const EXIT_AFTER_OUTPUT_SECONDS = 10;

/** Lets the stopped shell go on, again and again, since it may not have stopped yet. */
async function release(target: SupervisedContainer, isOver: () => boolean): Promise<void> {
  while (!isOver() && (await target.order('resume')) !== null) await sleep(LOOK_AGAIN_MS);
}

async function carryOutput(
  target: SupervisedContainer,
  command: Command,
  streams: ExecStreams,
  mark: EndMark,
): Promise<void> {
  let [released, over] = [false, false];
  try {
    for await (const { stream, data } of command.frames) {
      if (stream === 'engine') throw new NotStarted(data.toString());
      await streams.deliver(stream, mark.strip(stream, data));
      if (released || !mark.isOnBothStreams) continue;
      released = true;
      if (target.needsInputRead) streams.endInput();
      // Its failure is the container's, which the caller asks about.
      release(target, () => over).catch(() => undefined);
    }
  } catch (error) {
    throw error instanceof NotStarted ? error : new CutOff();
  } finally {
    over = true;
  }
  for (const stream of ['stdout', 'stderr'] as const) await streams.deliver(stream, mark.rest(stream));
}

/** Does `between` until the command has exited, or `between` says false. */
async function awaitExit(command: Command, seconds: number, between: () => Promise<boolean>): Promise<number | null> {
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const isLastLook = performance.now() > deadline;
    const exitCode = await command.exitCode();
    if (exitCode !== null) return exitCode;
    if (isLastLook) throw new CutOff();
    if (!(await between())) return null;
    await sleep(LOOK_AGAIN_MS);
  }
}

/** Runs one script. The caller must ask the container what became of it before it trusts the result or the error. */
export async function runExec(target: SupervisedContainer, spec: ExecSpec, signal: AbortSignal): Promise<ExecResult> {
  const { script, args = [], env = {}, stdin, inCompanion = false } = spec;
  const mark = new EndMark();
  const drains = target.needsInputRead && stdin !== undefined;
  const argv = ['sh', '-c', wrapper(!inCompanion, drains), script, mark.format, ...args];
  const command = await target.start({ argv, env, hasInput: stdin !== undefined });
  const startedMs = performance.now();
  const streams = new ExecStreams(spec);
  if (stdin !== undefined) streams.feed(command.input);
  const output = carryOutput(target, command, streams, mark);
  let watching = true;
  const exit = output.then(() => awaitExit(command, EXIT_AFTER_OUTPUT_SECONDS, () => Promise.resolve(watching)));
  try {
    const ending = await streams.ending(exit, signal);
    const seconds = (performance.now() - startedMs) / 1000;
    if (ending === 'exited') return streams.conclude(ending, await exit, seconds);
    if (!inCompanion) {
      // A command that had lost its connection did not run out of time.
      const hadEnded = (await within(0, output)) === undefined;
      if (hadEnded && ending === 'timeout') await exit;
      // Under a very short limit the script may start only after the first kill.
      // With input still unread, there will be no word of its exit.
      const mayBeClogged = drains && streams.fedBytes > PIPE_BYTES;
      await awaitExit(command, 2 * ORDER_SECONDS, async () => {
        await target.killAll();
        return !mayBeClogged && (await target.wreck()) === null;
      });
      await within(mayBeClogged ? 1 : DRAIN_SECONDS, output);
    }
    return streams.conclude(ending, null, seconds);
  } finally {
    watching = false;
    streams.discard();
    command.hangUp();
  }
}
