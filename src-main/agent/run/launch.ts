import { setTimeout as sleep } from 'node:timers/promises';
import { MIB, type Limits } from '../../model/index.ts';
import { shellScript, type ExecResult, type Sandbox } from '../../sandbox/index.ts';
import type { Agent } from '../entry/check.ts';
import { PACKAGES_FOLDER, PLACES } from '../input/workspace.ts';
import type { ToolSupport } from '../tool/tool.ts';
import type { AgentClock } from './clock.ts';
import launchAgent from './launch.sh?raw';
import type { AgentOvertime } from './overtime.ts';

const POLL_MS = 100;
const POLLS_PER_CPU_READING = 5;
// What a busy engine may need to start a command and to clear up after it.
const ENGINE_SECONDS = { uncharged: 5, pastTheLimit: 30 };
const TIME_IS_UP = new Error('The agent has had its time.');
const CPU_IS_SPENT = new Error('The agent has had its CPU time.');

export type AgentEnd = Omit<ExecResult, 'ending'> & { ending: ExecResult['ending'] | 'cpu-limit' };

export interface Launch {
  agent: Agent;
  limits: Limits;
  tool: ToolSupport | null;
  clock: AgentClock;
  overtime: AgentOvertime;
  /** The longest total time for which the agent's clock can be paused. */
  pauseSeconds: number;
  model: { name: string; port: number; token: string } | null;
  log: (chunk: Buffer) => void;
  /** Ends the agent at once, and the launch rejects with its reason. */
  interrupt: AbortSignal;
}

function environmentOf(sandbox: Sandbox, { agent, model, tool }: Launch): Record<string, string> {
  const modules = [sandbox.path(PLACES.agent), ...(agent.requirements.length > 0 ? [PACKAGES_FOLDER] : [])];
  return {
    BB_WORKSPACE: sandbox.path(PLACES.workspace),
    // launch.sh puts these before the image's own PYTHONPATH.
    PATCHCOURT_MODULES: modules.join(':'),
    ...Object.fromEntries(Object.entries(tool?.folders ?? {}).map(([name, path]) => [name, sandbox.path(path)])),
    PYTHONDONTWRITEBYTECODE: '1',
    // What it printed must not be lost when it is killed.
    PYTHONUNBUFFERED: '1',
    ...(model && {
      BB_MODEL_BASE_URL: `http://127.0.0.1:${model.port}/v1`,
      BB_MODEL_NAME: model.name,
      BB_MODEL_TOKEN_FILE: sandbox.path(`${PLACES.tools}/model-token`),
      // The platform sets only the file. Agents that were developed against a provider of their own read this instead.
      BB_MODEL_API_KEY: model.token,
    }),
  };
}

/** Runs the entrypoint to its end or to a limit. Its seconds are those of the agent's clock. */
export async function launch(sandbox: Sandbox, plan: Launch): Promise<AgentEnd> {
  const { agent, limits, clock, overtime, interrupt } = plan;
  let running = true;
  // An exec's time limit is fixed, but the agent's clock can pause. So this watchdog poses as the exec's input, and
  // ends the exec by throwing.
  const watchdog = async (): Promise<IteratorResult<Uint8Array>> => {
    for (let polls = 1; running; polls += 1, await sleep(POLL_MS)) {
      interrupt.throwIfAborted();
      if (plan.pauseSeconds > 0 && clock.seconds() > limits.agent_seconds + overtime.seconds()) throw TIME_IS_UP;
      if (limits.agent_cpu_seconds === undefined || polls % POLLS_PER_CPU_READING !== 0) continue;
      // A reading fails only if the container has, and the exec reports that.
      if (((await sandbox.cpuSeconds().catch(() => null)) ?? 0) > limits.agent_cpu_seconds) throw CPU_IS_SPENT;
    }
    return { done: true, value: undefined };
  };
  const timedOut: ExecResult = { ending: 'timeout', exitCode: null, seconds: limits.agent_seconds };
  const searchPath = agent.requirements.length > 0 ? `:${PACKAGES_FOLDER}/bin` : '';
  clock.start();
  try {
    const result = await sandbox.exec({
      script: shellScript(launchAgent),
      args: [sandbox.path(PLACES.agent), sandbox.path(PLACES.tools), searchPath, ...agent.entrypoint],
      env: environmentOf(sandbox, plan),
      stdin: { [Symbol.asyncIterator]: () => ({ next: watchdog }) },
      onStdout: plan.log,
      onStderr: plan.log,
      timeoutSeconds: limits.agent_seconds + plan.pauseSeconds,
      overtimeSeconds: () => overtime.seconds(),
      outputLimitBytes: limits.output_mb * MIB,
    });
    // An entry's own shell could report the end early and keep the judge waiting while it works on.
    const waitedSeconds = agent.image === null && plan.tool === null ? 0 : clock.seconds();
    if (
      result.ending === 'timeout' ||
      waitedSeconds > limits.agent_seconds + overtime.seconds() + ENGINE_SECONDS.pastTheLimit
    )
      return timedOut;
    const seconds = Math.max(0, result.seconds - clock.pausedSeconds(), waitedSeconds - ENGINE_SECONDS.uncharged);
    return { ...result, seconds: Number(seconds.toFixed(3)) };
  } catch (error) {
    if (error === TIME_IS_UP) return timedOut;
    if (error === CPU_IS_SPENT)
      return { ending: 'cpu-limit', exitCode: null, seconds: Number(clock.seconds().toFixed(3)) };
    throw error;
  } finally {
    running = false;
  }
}
