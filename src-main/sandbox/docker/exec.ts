import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { OrganizerFault } from '../../model/errors.ts';
import type { ExecResult, ExecSpec } from '../sandbox.ts';
import { ExecStreams } from '../streams.ts';
import { within } from '../waiting.ts';
import { CODE_USER } from './container-options.ts';
import { ask } from './engine.ts';
import { readFrames } from './frames.ts';
import type { SupervisedContainer } from './supervised.ts';

// The outer shell offers the script's processes to the kernel's memory killer ahead of the supervisor, holds the
// pipes open whatever the script does with them, and kills what is left so that the engine need not wait for it.
const WRAPPER = `
exec 3>&2 2>/dev/null
echo 1000 >/proc/self/oom_score_adj
(exec sh -c "$0" sh "$@" 2>&3 3>&-)
status=$?
kill -9 -1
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

async function start({ engine, container }: SupervisedContainer, spec: ExecSpec): Promise<[Docker.Exec, Duplex]> {
  const { script, args = [], env = {} } = spec;
  const request = container.exec({
    Cmd: spec.inCompanion ? ['sh', '-c', script, 'sh', ...args] : ['sh', '-c', WRAPPER, script, ...args],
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

async function carryOutput(socket: Duplex, streams: ExecStreams): Promise<void> {
  for await (const { stream, data } of readFrames(socket)) {
    if (stream === 'engine') throw new NotStarted(data.toString());
    await streams.deliver(stream, data);
  }
}

/** Runs one script. The caller must ask the container what became of it before it trusts the result or the error. */
export async function runExec(target: SupervisedContainer, spec: ExecSpec, signal: AbortSignal): Promise<ExecResult> {
  const [exec, socket] = await start(target, spec);
  const startedMs = performance.now();
  const inspect = (): Promise<Docker.ExecInspectInfo> => ask(target.engine, 'inspect a command', exec.inspect());
  const streams = new ExecStreams(spec);
  if (spec.stdin !== undefined) streams.feed(socket);
  const output = carryOutput(socket, streams);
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
      for (let state = null; state?.ExitCode == null && (await target.wreck()) === null; state = await inspect()) {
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
