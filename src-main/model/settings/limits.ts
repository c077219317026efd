import { z } from 'zod';
import { count, numeric, positive, positiveWhole } from './fields.ts';

// Timers hold 32 bits of milliseconds, and emulation multiplies these.
const seconds = numeric(z.number().positive().max(86_400));

export const limitsSchema = z
  .strictObject({
    build_seconds: seconds.describe('Wall time of the build.'),
    test_seconds: seconds.describe('Wall time of one input/output or script test.'),
    suite_seconds: seconds.describe('Wall time of one run of the `suite` command.'),
    memory_mb: numeric(z.int().min(16)).describe('Memory of the build and the tests, files included.'),
    cpus: positive.describe('CPUs of the build and the tests.'),
    processes: positiveWhole.describe('Processes and threads of the build and the tests.'),
    disk_mb: positiveWhole.describe('Size of the working folder.'),
    output_mb: positive.describe('What a build or an agent may print before it is stopped.'),
    log_mb: positive.describe('How much of a log is kept: its head and its tail.'),
    test_output_mb: positive.describe('What one test may print; at least twice its expected output.'),
    agent_seconds: seconds.describe('Wall time of an agent on one case.'),
    agent_cpus: positive.describe('CPUs of an agent.'),
    agent_cpu_seconds: positive.describe('CPU time of an agent on one case; unlimited if unset.'),
    agent_memory_mb: numeric(z.int().min(16)).describe("Memory of an agent; the track's `memory_mb` if unset."),
    agent_processes: positiveWhole.describe('Processes and threads of an agent.'),
    agent_disk_mb: positiveWhole.describe("Size of an agent's workspace."),
    gpus: count.describe('GPUs granted to an agent.'),
    feedback_builds: count.describe('Builds that an agent may ask for with `bb-build`.'),
    model_calls: count.describe('Model calls on one case; unlimited if unset.'),
    tool_calls: count.describe('Tool calls on one case; unlimited if unset.'),
    tokens: count.describe('Tokens, in and out, on one case; unlimited if unset.'),
    cost_usd: positive.describe('Model spend on one case; unlimited if unset.'),
  })
  .partial();

export type LimitOverrides = z.infer<typeof limitsSchema>;

export const DEFAULT_LIMITS = {
  build_seconds: 1800,
  test_seconds: 10,
  suite_seconds: 600,
  memory_mb: 2048,
  cpus: 1,
  processes: 512,
  disk_mb: 1024,
  output_mb: 1024,
  log_mb: 16,
  test_output_mb: 4,
  agent_seconds: 900,
  agent_cpus: 1,
  agent_memory_mb: 2048,
  agent_processes: 256,
  agent_disk_mb: 512,
  gpus: 0,
  feedback_builds: 3,
} satisfies LimitOverrides;

export type Limits = LimitOverrides & typeof DEFAULT_LIMITS;

export const MIB = 1024 * 1024;

/** A case's `memory_mb` is about its program, so only the track's reaches the agent. */
export function resolveLimits(track: LimitOverrides, ofCase: LimitOverrides): Limits {
  return { ...DEFAULT_LIMITS, agent_memory_mb: track.memory_mb ?? DEFAULT_LIMITS.agent_memory_mb, ...track, ...ofCase };
}
