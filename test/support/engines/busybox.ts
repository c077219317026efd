import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../../src-main/lib/programs.ts';
import { dockerEnv } from './rig.ts';

/** Imports an image of 2 MB with nothing but BusyBox. `changes` are Dockerfile lines. */
export function importBusybox({ host = dockerEnv.DOCKER_HOST, changes = [] as string[] } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'patchcourt-test-'));
  mkdirSync(join(root, 'bin'));
  copyFileSync(findProgram('busybox'), join(root, 'bin/busybox'));
  for (const tool of execFileSync('busybox', ['--list'], { encoding: 'utf8' }).trim().split('\n')) {
    if (tool !== 'busybox') symlinkSync('busybox', join(root, 'bin', tool));
  }
  const input = execFileSync('tar', ['-C', root, '-c', '.'], { maxBuffer: Infinity });
  rmSync(root, { recursive: true });
  const tag = `patchcourt-test/busybox:${crypto.randomUUID()}`;
  execFileSync('docker', ['-H', host, 'import', ...changes.flatMap((line) => ['-c', line]), '-', tag], { input });
  return { tag, remove: () => void execFileSync('docker', ['-H', host, 'rmi', tag]) };
}
