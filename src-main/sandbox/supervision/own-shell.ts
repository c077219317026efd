import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecSpec } from '../sandbox.ts';
import type { Command, Frame } from './container.ts';
import { EndMark } from './end-mark.ts';
import type { SupervisedContainer } from './supervised-container.ts';

// The outer shell offers the script's processes to the kernel's memory killer ahead of the supervisor, holds the
// pipes open whatever the script does with them, and, unless other execs may run beside it, kills what is left so
// that the engine need not wait for it.
// Engines drop output that is still unread soon after an exit, so the shell stops until the judge has read it all.
// The script can read the mark, which therefore decides nothing but that.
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
export const LOOK_AGAIN_MS = 20;

/** Lets the stopped shell go on, again and again, since it may not have stopped yet. */
async function release(target: SupervisedContainer, isOver: () => boolean): Promise<void> {
  while (!isOver() && (await target.order('resume')) !== null) await sleep(LOOK_AGAIN_MS);
}

async function* outputOf(
  target: SupervisedContainer,
  command: Command,
  mark: EndMark,
  drains: boolean,
): AsyncIterable<Frame> {
  let [released, over] = [false, false];
  try {
    for await (const { stream, data } of command.frames) {
      yield { stream, data: stream === 'engine' ? data : joined(mark.split(stream, data)) };
      if (released || !mark.isOnBothStreams) continue;
      released = true;
      if (drains && !command.input.writableEnded) command.input.end();
      // Its failure is the container's, which the caller asks about.
      release(target, () => over).catch(() => undefined);
    }
  } finally {
    over = true;
  }
  yield* mark.rest();
}

function joined({ before, after }: ReturnType<EndMark['split']>): Buffer {
  return after.length === 0 ? before : Buffer.concat([before, after]);
}

/** Starts a script through the engine, in a shell that serves no other. */
export async function startInOwnShell(target: SupervisedContainer, spec: ExecSpec): Promise<Command> {
  const { script, args = [], env = {}, stdin, inCompanion = false } = spec;
  const mark = new EndMark();
  const drains = target.needsInputRead && stdin !== undefined;
  const argv = ['sh', '-c', wrapper(!inCompanion, drains), script, mark.format, ...args];
  const command = await target.start({ argv, env, hasInput: stdin !== undefined });
  return {
    input: command.input,
    frames: outputOf(target, command, mark, drains),
    exitCode: () => command.exitCode(),
    hangUp: () => command.hangUp(),
  };
}
