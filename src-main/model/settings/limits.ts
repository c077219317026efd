import { z } from 'zod';
import { count, numeric, positive, positiveWhole } from './fields.ts';
import { setting, type Declared, type Settings } from './setting.ts';

// At most a day: emulation multiplies time limits, and a timer overflows at 2^31 milliseconds.
const seconds = numeric(z.number().positive().max(86_400));

/**
 * Room for deep recursion. Unlimited would be worse: glibc gives each thread this much address space, but only 2 MiB if
 * there is no limit. And endless recursion should crash long before it fills the default memory.
 */
export const FALLBACK_STACK_MB = 256;

type LimitEffect = 'build' | 'tests' | 'agent';

function limit(
  schema: z.ZodType<number>,
  affects: LimitEffect,
  label: string,
  help: string,
  fallback?: number,
): Declared<z.ZodOptional<z.ZodType<number>>, LimitEffect> {
  const card = affects === 'agent' ? 'budgets' : 'limits';
  return setting(schema.optional(), { affects, help, fallback, form: { card, label, unset: 'No limit' } });
}

export const limitsSchema = z.strictObject({
  build_seconds: limit(seconds, 'build', 'Build wall time (s)', 'Wall time of the build.'),
  test_seconds: limit(seconds, 'tests', 'Test wall time (s)', 'Wall time of one input/output or script test.'),
  suite_seconds: limit(seconds, 'tests', 'Suite wall time (s)', 'Wall time of one run of the `suite` command.'),
  memory_mb: limit(
    numeric(z.int().min(16)),
    'build',
    'Build memory (MiB)',
    'Memory of the build and the tests. It includes their files, unless those are on disk.',
  ),
  cpus: limit(positive, 'build', 'Build CPUs', 'CPUs of the build and the tests, and so their parallel jobs.'),
  processes: limit(positiveWhole, 'build', 'Build processes', 'Processes and threads of the build and the tests.'),
  disk_mb: limit(
    positiveWhole,
    'build',
    'Build storage (MiB)',
    'Size of the working folder. If above both `memory_mb` and 1024, the build is on disk.',
  ),
  output_mb: limit(
    positive,
    'build',
    'Printed output (MiB)',
    'What a build or an agent may print before it is stopped.',
  ),
  log_mb: limit(positive, 'build', 'Kept log (MiB)', 'How much of a log is kept: its head and its tail.'),
  test_output_mb: limit(
    positive,
    'tests',
    "A test's output (MiB)",
    'What one test may print; at least twice its expected output.',
  ),
  stack_mb: limit(
    numeric(z.int().min(1).max(16_384)),
    'tests',
    "A test's stack (MiB)",
    'Stack of the code under test, while tests run. What it uses counts as memory.',
    FALLBACK_STACK_MB,
  ),
  agent_seconds: limit(seconds, 'agent', 'Agent wall time (s)', 'Wall time of an agent on one case.'),
  agent_cpus: limit(positive, 'agent', 'Agent CPUs', 'CPUs of an agent.'),
  agent_cpu_seconds: limit(
    positive,
    'agent',
    'Agent CPU time (s)',
    'CPU time of an agent on one case; unlimited if unset.',
  ),
  agent_memory_mb: limit(
    numeric(z.int().min(16)),
    'agent',
    'Agent memory (MiB)',
    "Memory of an agent; the track's `memory_mb` if unset.",
  ),
  agent_processes: limit(positiveWhole, 'agent', 'Agent processes', 'Processes and threads of an agent.'),
  agent_disk_mb: limit(positiveWhole, 'agent', 'Agent storage (MiB)', "Size of an agent's workspace."),
  gpus: limit(count, 'agent', 'GPUs', 'GPUs granted to an agent.'),
  feedback_builds: limit(count, 'agent', 'Build attempts', 'Builds that an agent may ask for with `bb-build`.'),
  model_calls: limit(count, 'agent', 'Model calls', 'Model calls on one case; unlimited if unset.'),
  tool_calls: limit(count, 'agent', 'Tool calls', 'Tool calls on one case; unlimited if unset.'),
  tokens: limit(count, 'agent', 'Tokens', 'Tokens, in and out, on one case; unlimited if unset.'),
  cost_usd: limit(positive, 'agent', 'Spend (USD)', 'Model spend on one case; unlimited if unset.'),
} satisfies Settings<LimitEffect>);

export type LimitOverrides = z.infer<typeof limitsSchema>;

/** These enter the cache keys. Give a new limit a `fallback` above instead, so that stored keys stay valid. */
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

/** An agent's memory defaults to the track's `memory_mb`. The case's `memory_mb` limits only the program under test. */
export function resolveLimits(track: LimitOverrides, ofCase: LimitOverrides): Limits {
  return { ...DEFAULT_LIMITS, agent_memory_mb: track.memory_mb ?? DEFAULT_LIMITS.agent_memory_mb, ...track, ...ofCase };
}
