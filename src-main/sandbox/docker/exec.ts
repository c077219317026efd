import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { OrganizerFault } from '../../model/errors.ts';
import type { ExecResult, ExecSpec } from '../sandbox.ts';
import { ExecStreams } from '../streams.ts';
import { within } from '../waiting.ts';
import { CODE_USER } from './container-options.ts';
import { EndMark } from './end-mark.ts';
import { ask } from './engine.ts';
import { readFrames } from './frames.ts';
import type { SupervisedContainer } from './supervised.ts';

// The outer shell offers the script's processes to the kernel's memory killer ahead of the supervisor, holds the
// pipes open whatever the script does with them, and kills what is left so that the engine need not wait for it.
// The engine drops output still unread two seconds after an exit, so the shell stops until the judge has read it all.
// The script may have left a pipe non-blocking, hence the repeated tries.
const WRAPPER = `
exec 3>&2 2>/dev/null
echo 1000 >/proc/self/oom_score_adj
patchcourt_mark=$1; shift
(exec sh -c "$0" sh "$@" 2>&3 3>&-)
status=$?
kill -9 -1
tries=0
for pipe in 1 3; do
  until printf "$patchcourt_mark" >&$pipe; do [ $((tries += 1)) -lt 100000 ] || exit $status; done
done
kill -s STOP $$
exit $status
`;
const LOOK_AGAIN_MS = 20;
const DRAIN_SECONDS = 10;

/** The runtime could not start the script. */
export class NotStarted extends OrganizerFault {
  constructor(detail: string) {
    super('engine-error', `The Docker engine could not start a command in a sandbox. ${detail}`.trim());
  }
}

async function start(
  { engine, container }: SupervisedContainer,
  spec: ExecSpec,
  mark: EndMark,
): Promise<[Docker.Exec, Duplex]> {
  const { script, args = [], env = {} } = spec;
  const request = container.exec({
    Cmd: spec.inCompanion ? ['sh', '-c', script, 'sh', ...args] : ['sh', '-c', WRAPPER, script, mark.format, ...args],
    Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
    User: CODE_USER,
    AttachStdin: spec.stdin !== undefined,
    AttachStdout: true,
    AttachStderr: true,
  });
  const exec = await ask(engine, 'prepare a command', request);
  const socket = await ask(engine, 'start a command', exec.start({ hijack: true, stdin: true }));
  // Closing our half when the engine closes its own would fail a pending write, and lose the output not yet read.
  socket.allowHalfOpen = true;
  return [exec, socket.on('error', () => undefined)];
}

/** Lets the stopped shell go on, again and again, since it may not have stopped yet. */
async function release(target: SupervisedContainer, socket: Duplex): Promise<void> {
  while (!socket.destroyed && (await target.order('resume')) !== null) await sleep(LOOK_AGAIN_MS);
}

async function carryOutput(
  target: SupervisedContainer,
  socket: Duplex,
  streams: ExecStreams,
  mark: EndMark | null,
): Promise<void> {
  let released = false;
  for await (const { stream, data } of readFrames(socket)) {
    if (stream === 'engine') throw new NotStarted(data.toString());
    await streams.deliver(stream, mark?.strip(stream, data) ?? data);
    if (released || !mark?.isOnBothStreams) continue;
    released = true;
    // Its failure is the container's, which the caller asks about.
    release(target, socket).catch(() => undefined);
  }
  for (const stream of ['stdout', 'stderr'] as const) if (mark) await streams.deliver(stream, mark.rest(stream));
}

/** Runs one script. The caller must ask the container what became of it before it trusts the result or the error. */
export async function runExec(target: SupervisedContainer, spec: ExecSpec, signal: AbortSignal): Promise<ExecResult> {
  const mark = new EndMark();
  const [exec, socket] = await start(target, spec, mark);
  const startedMs = performance.now();
  const inspect = (): Promise<Docker.ExecInspectInfo> => ask(target.engine, 'inspect a command', exec.inspect());
  const streams = new ExecStreams(spec);
  if (spec.stdin !== undefined) streams.feed(socket);
  const output = carryOutput(target, socket, streams, spec.inCompanion ? null : mark);
  let watching = true;
  const exit = output.then(async () => {
    let state = await inspect();
    for (; watching && (state.Running || state.ExitCode === null); state = await inspect()) await sleep(LOOK_AGAIN_MS);
    return state;
  });
  try {
    const ending = await streams.ending(exit, signal);
    const seconds = (performance.now() - startedMs) / 1000;
    if (ending === 'exited') {
      const { Pid, ExitCode } = await exit;
      if (Pid === 0 && ExitCode === 126) throw new NotStarted('');
      return streams.conclude(ending, ExitCode, seconds);
    }
    if (!spec.inCompanion) {
      // Under a very short limit the script may start only after the first kill.
      for (
        let state = null;
        (state?.ExitCode ?? null) === null && (await target.wreck()) === null;
        state = await inspect()
      ) {
        await target.killAll();
      }
      await within(DRAIN_SECONDS, output);
    }
    return streams.conclude(ending, null, seconds);
  } finally {
    watching = false;
    streams.discard();
    socket.destroy();
  }
}
