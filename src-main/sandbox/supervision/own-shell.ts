import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecSpec } from '../sandbox.ts';
import type { Command, Frame } from './container.ts';
import { EndMark } from './end-mark.ts';
import type { SupervisedContainer } from './supervised-container.ts';
import ownShell from './scripts/own-shell.sh?raw';
import { shellScript } from '../shell-script.ts';

const WRAPPER = shellScript(ownShell);
export const POLL_MS = 20;
// The wrapper's first byte. No engine's complaint starts with it, since it never occurs in UTF-8.
const GREETING = 0xfe;

/** Resumes the wrapper until it exits. One signal is not enough, since the wrapper may not have stopped itself yet. */
async function release(target: SupervisedContainer, isOver: () => boolean): Promise<void> {
  while (!isOver() && (await target.order('resume')) !== null) await sleep(POLL_MS);
}

async function* withoutGreeting(frames: AsyncIterable<Frame>, onGreeting: () => void): AsyncIterable<Frame> {
  let isDue = true;
  for await (const { stream, data } of frames) {
    const greets = isDue && stream === 'stdout' && data[0] === GREETING;
    if (stream === 'stdout' && data.length > 0) isDue = false;
    if (greets) onGreeting();
    yield { stream, data: greets ? data.subarray(1) : data };
  }
}

async function* outputOf(
  target: SupervisedContainer,
  command: Pick<Command, 'input' | 'frames'>,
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
      // This fails only if the container has, and the caller checks the container.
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

/** Starts a script as an exec of the engine, wrapped in scripts/own-shell.sh. */
export async function startInOwnShell(target: SupervisedContainer, spec: ExecSpec): Promise<Command> {
  const { script, args = [], env = {}, stdin, inCompanion = false } = spec;
  const mark = new EndMark();
  const drains = target.needsInputRead && stdin !== undefined;
  // In the companion, other scripts may be running beside this one.
  const killsOthers = !inCompanion;
  const flags = [killsOthers, drains].map((flag) => (flag ? 'yes' : 'no'));
  const argv = ['sh', '-c', WRAPPER, script, mark.format, ...flags, ...args];
  const command = await target.start({ argv, env, hasInput: stdin !== undefined });
  let hasGreeted = false;
  const frames = withoutGreeting(command.frames, () => (hasGreeted = true));
  return {
    input: command.input,
    frames: outputOf(target, { input: command.input, frames }, mark, drains),
    exitCode: () => command.exitCode(hasGreeted),
    hangUp: () => command.hangUp(),
  };
}
