import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { dockerEnv } from './engines/rig.ts';

const CLI = join(import.meta.dirname, '../../dist/main/cli.js');

/** Starts the built command, which finds the rig's engine and no other. */
export function startPatchcourt(args: string[], env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...dockerEnv, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output, json: () => JSON.parse(output.stdout) }));
  return { child, output, ended };
}

export function patchcourt(...args: string[]) {
  return startPatchcourt(args).ended;
}
