import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Architecture } from '../../src-main/model/architecture.ts';
import type { ImageSource } from '../../src-main/model/content/roster.ts';
import { MIB } from '../../src-main/model/settings/limits.ts';
import type { ExecSpec, Image, ImageRequest, Runner, SandboxSpec } from '../../src-main/sandbox/sandbox.ts';
import { C } from '../support/engines/images.ts';
import { scratchBlobs } from '../support/files/scratch.ts';

export function imageRequest(
  source: ImageSource,
  arch: Architecture | null = null,
  blobs = scratchBlobs(),
): ImageRequest {
  return { source, arch, blobs, onProgress: () => undefined, signal: new AbortController().signal };
}

export async function closedAfterTest(opening: Promise<Runner>) {
  const runner = await opening;
  onTestFinished(() => runner.close());
  return runner;
}

/** A small sandbox with /work. `run` starts its script there and gathers the output. */
export async function openSandbox(runner: Runner, changes: Partial<SandboxSpec> = {}) {
  const spec: SandboxSpec = {
    image: changes.image ?? (await runner.prepareImage(imageRequest({ kind: 'packages', packages: C }))),
    folders: [{ path: '/work', sizeBytes: 32 * MIB }],
    tmpBytes: 16 * MIB,
    memoryBytes: 256 * MIB,
    cpus: 1,
    processes: 64,
    gpus: 0,
    lifetimeSeconds: 600,
    signal: new AbortController().signal,
    ...changes,
  };
  const sandbox = await runner.open(spec);
  async function run(script: string, options: Partial<ExecSpec> = {}) {
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    const result = await sandbox.exec({
      script: `cd "$WORK" || exit; ${script}`,
      onStdout: (chunk) => void stdout.push(chunk),
      onStderr: (chunk) => void stderr.push(chunk),
      timeoutSeconds: 120,
      outputLimitBytes: 64 * MIB,
      ...options,
      env: { WORK: sandbox.path('/work'), ...options.env },
    });
    const bytes = Buffer.concat(stdout);
    return { ...result, bytes, stdout: bytes.toString(), stderr: Buffer.concat(stderr).toString() };
  }
  return { sandbox, spec, run };
}

/** Starts a script that never ends, and returns once it is running. */
export async function startEndless(run: Awaited<ReturnType<typeof openSandbox>>['run']) {
  let onStdout = () => {};
  const running = new Promise<void>((resolve) => (onStdout = resolve));
  const outcome = run('echo up; sleep 600', { onStdout }).catch((error: unknown) => error);
  await Promise.race([running, outcome]);
  return { outcome };
}

/** Kills a judge in mid-exec, and returns where its sandbox had /tmp. */
export async function killJudge(kind: Runner['kind'], owner: string, image: Image) {
  const args = [
    '--import',
    './scripts/source-loader.mjs',
    join(import.meta.dirname, 'doomed-judge.ts'),
    kind,
    owner,
    JSON.stringify(image),
  ];
  const judge = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [line] = await Promise.race([once(judge.stdout, 'data'), once(judge.stdout, 'end')]);
  if (line === undefined) throw new Error('The judge ended before its sandbox ran.');
  judge.kill('SIGKILL');
  await once(judge, 'close');
  return String(line).trim();
}
