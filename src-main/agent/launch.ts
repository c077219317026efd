import { setTimeout as sleep } from 'node:timers/promises';
import { MIB, type Limits } from '../model/settings/limits.ts';
import type { ExecResult, Sandbox } from '../sandbox/sandbox.ts';
import type { Agent } from './check.ts';
import type { AgentClock } from './clock.ts';
import { PACKAGES_FOLDER, PLACES } from './workspace.ts';

const LOOK_MS = 100;
const TIME_IS_UP = new Error('The agent has had its time.');

export interface Launch {
  agent: Agent;
  limits: Limits;
  clock: AgentClock;
  /** The longest that the clock can stand still in all. */
  pauseSeconds: number;
  model: { name: string; port: number } | null;
  log: (chunk: Buffer) => void;
  /** Ends the agent at once, and the launch rejects with its reason. */
  interrupt: AbortSignal;
}

function environmentOf(sandbox: Sandbox, { agent, model }: Launch): Record<string, string> {
  const modules = [sandbox.path(PLACES.agent), ...(agent.requirements.length > 0 ? [PACKAGES_FOLDER] : [])];
  return {
    BB_WORKSPACE: sandbox.path(PLACES.workspace),
    PYTHONPATH: modules.join(':'),
    PYTHONDONTWRITEBYTECODE: '1',
    // What it printed must not be lost when it is killed.
    PYTHONUNBUFFERED: '1',
    ...(model && {
      BB_MODEL_BASE_URL: `http://127.0.0.1:${model.port}/v1`,
      BB_MODEL_NAME: model.name,
      BB_MODEL_TOKEN_FILE: sandbox.path(`${PLACES.tools}/model-token`),
    }),
  };
}

/** Runs the entrypoint to its end or to a limit. Its seconds are those of the agent's clock. */
export async function launch(sandbox: Sandbox, plan: Launch): Promise<ExecResult> {
  const { agent, limits, clock, interrupt } = plan;
  let running = true;
  // An exec's own limit is fixed, while this one moves with the clock. An input that fails is how an exec is ended.
  const watchdog = async (): Promise<IteratorResult<Uint8Array>> => {
    for (; running; await sleep(LOOK_MS)) {
      interrupt.throwIfAborted();
      if (plan.pauseSeconds > 0 && clock.seconds() > limits.agent_seconds) throw TIME_IS_UP;
    }
    return { done: true, value: undefined };
  };
  const timedOut: ExecResult = { ending: 'timeout', exitCode: null, seconds: limits.agent_seconds };
  const searchPath = agent.requirements.length > 0 ? `:${PACKAGES_FOLDER}/bin` : '';
  clock.start();
  try {
    const result = await sandbox.exec({
      script: `cd "$1" && export PATH="$2/bin:$PATH${searchPath}" && shift 2 && exec "$@" </dev/null 2>&1`,
      args: [sandbox.path(PLACES.agent), sandbox.path(PLACES.tools), ...agent.entrypoint],
      env: environmentOf(sandbox, plan),
      stdin: { [Symbol.asyncIterator]: () => ({ next: watchdog }) },
      onStdout: plan.log,
      onStderr: plan.log,
      timeoutSeconds: limits.agent_seconds + plan.pauseSeconds,
      outputLimitBytes: limits.output_mb * MIB,
    });
    return result.ending === 'timeout'
      ? timedOut
      : { ...result, seconds: Math.max(0, Number((result.seconds - clock.pausedSeconds()).toFixed(3))) };
  } catch (error) {
    if (error === TIME_IS_UP) return timedOut;
    throw error;
  } finally {
    running = false;
  }
}
