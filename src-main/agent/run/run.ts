import type { Hash } from '../../lib/index.ts';
import {
  loadTree,
  MIB,
  NO_USAGE,
  openSource,
  putJson,
  type Blobs,
  type Failure,
  type Limits,
  type ModelSettings,
  type Usage,
} from '../../model/index.ts';
import type { CpuWatch, Measurement, Runner, Sandbox, SandboxSpec } from '../../sandbox/index.ts';
import type { TryContext } from '../../trial/index.ts';
import { collect, type WorkspaceContents } from '../companion/collect.ts';
import { keepFiles } from '../companion/keep.ts';
import { Resident } from '../companion/resident.ts';
import { TestRelay } from '../companion/test-relay.ts';
import type { Agent } from '../entry/check.ts';
import { Gateway } from '../gateway/gateway.ts';
import { MOST_OUTAGE_SECONDS, Outages } from '../gateway/outages.ts';
import { foldersFor, loadWorkspace, type AgentInput } from '../input/workspace.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { readAgentSettings } from '../settings.ts';
import type { ToolSupport } from '../tool/tool.ts';
import { AgentClock } from './clock.ts';
import { requireLimitToBlame, failureOf } from './ending.ts';
import { FeedbackQueue, type Feedback } from './feedback.ts';
import { GPU_METHOD, measureGpuSeconds } from './gpu.ts';
import { launch } from './launch.ts';
import { storeOutput, type AgentOutput } from './output.ts';
import { AgentOvertime, mostAgentOvertime } from './overtime.ts';
import { queueSecondsOf, withQueueingExcused } from './queueing.ts';

// For filling the workspace and reading it afterwards.
const SPARE_LIFETIME_SECONDS = 3600;

export interface AgentPlan extends Pick<TryContext, 'onTry'> {
  runner: Runner;
  blobs: Blobs;
  signal: AbortSignal;
  agent: Agent;
  runtime: Runtime;
  input: AgentInput;
  /** Null unless the sandbox is writable. */
  tool: ToolSupport | null;
  limits: Limits;
  /** Set when its time breaks ties. */
  ownCpus: boolean;
  models: readonly ModelSettings[];
  /** The longest that the agent's clock stands still for one feedback build. */
  pauseSeconds: number;
  buildFeedback: (
    worktree: WorkspaceContents['worktree'],
    signal: AbortSignal,
    runner: Runner,
    onWatch: (watch: CpuWatch) => void,
  ) => Promise<Feedback>;
  log: (chunk: Buffer) => void;
  onWait?: SandboxSpec['onWait'];
}

export interface AgentRun {
  /** Null for a normal end. */
  failure: Failure | null;
  output: AgentOutput;
  usage: Usage;
  transcript: Hash | null;
  /** The blob of a `KeptFiles`. Only a writable sandbox has any. */
  keptFiles?: Hash;
}

function mostPauseSecondsOf({ runner, limits, pauseSeconds, models }: AgentPlan): number {
  // Twice, since the gateway ends a run only after the wait that took it past the most.
  const outageSeconds = models.length > 0 ? 2 * MOST_OUTAGE_SECONDS : 0;
  return limits.feedback_builds * pauseSeconds + queueSecondsOf(runner) + outageSeconds;
}

function lifetimeOf(plan: AgentPlan): number {
  return Math.ceil(
    plan.limits.agent_seconds + mostAgentOvertime(plan.limits) + mostPauseSecondsOf(plan) + SPARE_LIFETIME_SECONDS,
  );
}

function usageOf(measured: Measurement, own: Partial<Usage>, ofModel: Partial<Usage>): Usage {
  const { cpuSeconds, peakMemoryBytes } = measured;
  const cgroup = measured.method ?? 'the cgroup';
  const methods = {
    agentSeconds: "the judge's clock",
    feedbackBuilds: 'counted by the judge',
    ...(cpuSeconds !== null && { cpuSeconds: cgroup }),
    ...(peakMemoryBytes !== null && { peakMemoryBytes: cgroup }),
    ...(own.gpuSeconds !== null && { gpuSeconds: GPU_METHOD }),
    ...ofModel.methods,
  };
  return { ...NO_USAGE, ...own, ...ofModel, cpuSeconds, peakMemoryBytes, methods };
}

async function attend(sandbox: Sandbox, plan: AgentPlan, gateway: Gateway, ending: AbortController): Promise<AgentRun> {
  const { blobs, limits, runtime, tool } = plan;
  const source = openSource(blobs, plan.input.source);
  const clock = new AgentClock(undefined, () => gateway.outages.seconds());
  const builder = withQueueingExcused(plan.runner, clock);
  const overtime = new AgentOvertime(sandbox, clock, limits, plan.ownCpus);
  const interrupt = (error: unknown): void => ending.abort(error);
  const feedback = new FeedbackQueue(limits.feedback_builds, async () => {
    ending.signal.throwIfAborted();
    const worktree = await collect(sandbox, source);
    const build = (): Promise<Feedback> =>
      plan.buildFeedback(worktree.worktree, ending.signal, builder, (watch) => overtime.addFeedback(watch));
    return gateway.outages.serving(() => clock.pauseFor(plan.pauseSeconds, build));
  });
  const resident = new Resident({
    lifetimeSeconds: lifetimeOf(plan),
    now: () => clock.seconds(),
    onConnection: (connection) => gateway.accept(connection),
    onBuild: (answer) => void feedback.answer().then(answer, interrupt),
    onError: interrupt,
  });
  const tests =
    tool && new TestRelay(sandbox, { lifetimeSeconds: lifetimeOf(plan), answer: tool.answerTest, onError: interrupt });
  const windUp = async (): Promise<void> => {
    ending.abort();
    resident.stop();
    tests?.stop();
    await Promise.all([feedback.idle(), gateway.idle()]);
  };
  try {
    const [port] = await Promise.all([resident.start(sandbox), tests?.start()]);
    const hasLocalGpus = limits.gpus > 0 && /^(unix|npipe):/.test(runtime.image.engine);
    const gpu = hasLocalGpus ? measureGpuSeconds(limits.gpus, ending.signal) : null;
    const launched = launch(sandbox, {
      ...plan,
      clock,
      overtime,
      pauseSeconds: mostPauseSecondsOf(plan),
      model: plan.models[0] ? { name: plan.models[0].name, port, token: gateway.token } : null,
      interrupt: ending.signal,
    });
    const result = await overtime.watch.during(launched);
    ending.signal.throwIfAborted();
    if (result.ending === 'timeout') overtime.checkTimeout();
    const lostSeconds = overtime.lostSeconds();
    await windUp();
    // Before anything that an entry's own shell could draw out.
    const contents = await collect(sandbox, source);
    const output = storeOutput(blobs, contents, resident, result.seconds);
    const measured = await sandbox.measure();
    if (contents.isCutShort || resident.hasEndedEarly) requireLimitToBlame(measured, limits);
    await gateway.requireNoAnswerLost(plan.signal);
    const own = {
      agentSeconds: result.seconds,
      gpuSeconds: await gpu,
      feedbackBuilds: feedback.attempts,
      ...(lostSeconds !== null && { lostSeconds }),
    };
    const { exchanges } = gateway.transcript;
    // A tool writes no result file, and its candidates may well run out of memory or processes.
    const hasReported = tool ? !measured.diskFull : output.result !== null && output.result.status !== 'broken';
    return {
      failure: failureOf(result, measured, limits, hasReported),
      ...(tool && { keptFiles: putJson(blobs, await keepFiles(sandbox, blobs, limits.log_mb * MIB)) }),
      output,
      usage: usageOf(measured, own, plan.models.length > 0 ? gateway.meter.usage() : {}),
      transcript: exchanges.length > 0 ? putJson(blobs, exchanges) : null,
    };
  } finally {
    await windUp();
  }
}

/** Runs an agent once on one case, in a sandbox of its own. */
export async function runAgent(plan: AgentPlan): Promise<AgentRun> {
  const { blobs, agent, runtime, limits, signal, tool } = plan;
  // Aborted when the agent has ended, or with the organizer's fault that must end it.
  const ending = new AbortController();
  const outages: Outages = new Outages(() => sandbox.cpuSeconds());
  const gateway = new Gateway({
    models: plan.models,
    limits,
    settings: readAgentSettings(),
    outages,
    ending,
    onTry: plan.onTry,
  });
  const agentFiles = loadTree(blobs, agent.files);
  const contents = {
    agentFiles,
    input: plan.input,
    isManaged: agent.image === null,
    token: gateway.token,
    layOutTask: tool?.layOut,
  };
  const sandbox: Sandbox = await plan.runner.open({
    image: runtime.image,
    isEntrysImage: tool !== null || (agent.image !== null && runtime.image.id !== runtime.managed.id),
    ...(tool && { writableImageBytes: limits.agent_disk_mb * MIB }),
    companion: runtime.managed,
    folders: foldersFor(contents, limits),
    tmpBytes: limits.agent_disk_mb * MIB,
    memoryBytes: limits.agent_memory_mb * MIB,
    cpus: limits.agent_cpus,
    ownCpus: plan.ownCpus,
    processes: limits.agent_processes,
    gpus: limits.gpus,
    lifetimeSeconds: lifetimeOf(plan),
    onWait: plan.onWait,
    signal,
  });
  try {
    await loadWorkspace(sandbox, blobs, contents);
    return await attend(sandbox, plan, gateway, ending);
  } finally {
    await sandbox.close();
  }
}
