import { MIB, type Architecture } from '../../model/index.ts';
import { crashingEmulator, emulatorCure } from '../images/emulation.ts';
import { MEMORY_MAP, SEGFAULT_STATUS } from '../runners/emulator-check.ts';
import type { ExecResult, Image, Runner, Sandbox } from '../sandbox.ts';
import { shellScript } from '../shell-script.ts';
import { smallSpec } from '../small-spec.ts';
import { ok, problem, problemOf, warning, type Finding } from './diagnosis.ts';
import fillMemory from './fill-memory.sh?raw';
import runForeign from './run-foreign.sh?raw';
import { TINY_PROGRAM_STATUS, tinyProgram } from './tiny-program.ts';

const MEMORY_MIB = 64;
const TIME_LIMIT_SECONDS = 0.5;
const PATIENCE_SECONDS = 120;
const REPORT_IT = 'Use another engine, and report this with the output of `patchcourt doctor --json`.';

export const LIMITS_CURE =
  'Use cgroup v2. For a rootless engine, log in under systemd and delegate the controllers to your user: ' +
  'put "Delegate=cpu cpuset memory pids" in a drop-in for user@.service.';

/** The error, if the sandbox cannot be opened, is left to the caller, who knows how far the image can be trusted. */
async function inSandbox(
  runner: Runner,
  image: Image,
  prove: (sandbox: Sandbox) => Promise<Finding>,
): Promise<Finding> {
  const spec = { ...smallSpec(image, new AbortController().signal), memoryBytes: MEMORY_MIB * MIB, cpus: 1 };
  const sandbox = await runner.open(spec);
  const finding = await prove(sandbox).catch(problemOf);
  await sandbox.close();
  return { ...finding, tried: true };
}

async function run(
  sandbox: Sandbox,
  script: string,
  args: string[] = [],
  timeoutSeconds: number = PATIENCE_SECONDS,
): Promise<ExecResult & { stdout: string }> {
  let stdout = '';
  const onStdout = (chunk: Buffer): void => void (stdout += chunk.toString());
  return { ...(await sandbox.exec({ script, args, onStdout, timeoutSeconds, outputLimitBytes: MIB })), stdout };
}

/** Runs into a time limit and a memory limit, and checks that each is told as a run would tell it. */
export function proveLimits(runner: Runner, image: Image): Promise<Finding> {
  return inSandbox(runner, image, async (sandbox) => {
    const loop = await run(sandbox, 'while :; do :; done', [], TIME_LIMIT_SECONDS);
    if (loop.ending !== 'timeout') return problem('An endless loop in a sandbox did not end as a time-out.', REPORT_IT);
    const plain = await run(sandbox, 'echo alive; exit 3');
    if (plain.stdout !== 'alive\n' || plain.exitCode !== 3)
      return problem("A command's output or status came back changed from a sandbox.", REPORT_IT);
    const greedy = await run(sandbox, shellScript(fillMemory), [String(2 * MEMORY_MIB * MIB)]);
    if (greedy.exitCode === 0)
      return problem(`A program held ${2 * MEMORY_MIB} MiB in a sandbox limited to ${MEMORY_MIB} MiB.`, LIMITS_CURE);
    if (!(await sandbox.measure()).oomKills)
      return problem('A program ended at its memory limit, and the kernel did not give that as the cause.', REPORT_IT);
    const stopped = `an endless loop at ${TIME_LIMIT_SECONDS} s and a growing program at ${MEMORY_MIB} MiB`;
    return ok(`A sandbox ran a command, and stopped ${stopped}.`);
  });
}

/** The image may be native: the kernel hands a foreign program to the emulator in any container. */
export function proveEmulator(runner: Runner, image: Image, arch: Architecture): Promise<Finding> {
  const format = [...tinyProgram(arch)].map((byte) => `\\${byte.toString(8)}`).join('');
  return inSandbox(runner, image, async (sandbox) => {
    const { exitCode, stdout } = await run(sandbox, shellScript(runForeign), [format, MEMORY_MAP]);
    const qemu = /^qemu\S* version (\d[\d.]*)/.exec(stdout)?.[1] ?? null;
    const facts = { qemu };
    if (exitCode === TINY_PROGRAM_STATUS)
      return { ...ok(`A program for ${arch} ran in a sandbox${qemu === null ? '' : `, under QEMU ${qemu}`}.`), facts };
    if (exitCode === SEGFAULT_STATUS) return { ...problemOf(crashingEmulator(arch)), status: 'warning', facts };
    const detail = `A program for ${arch} did not run in a sandbox, so ${arch} cases cannot be judged.`;
    return { ...warning(detail, emulatorCure(arch)), facts };
  });
}
