import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { importBusybox } from '../support/engines/busybox.ts';
import { Cup } from './cup.ts';
import { mayMount } from './injections.ts';

function isRunning(pid: number) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'latin1').includes(') Z ');
  } catch {
    return false;
  }
}

describe.skipIf(!mayMount)('an engine of its own', () => {
  let state: string, host: string, image: string;
  const start = () => execFileSync(join(import.meta.dirname, '../rig/docker.sh'), [state], { encoding: 'utf8' }).trim();

  /** Its containerd ends with it, and a new engine that finds one still going waits for it in vain. */
  async function stop(signal: string) {
    const files = ['pid', 'exec/containerd/containerd.pid'].map((name) => join(state, name));
    if (!files.every(existsSync)) return;
    const pids = files.map((file) => Number(readFileSync(file, 'utf8')));
    process.kill(pids[0], signal);
    while (pids.some(isRunning)) await sleep(100);
    for (const file of files) rmSync(file, { force: true });
  }

  beforeAll(() => {
    state = mkdtempSync(join(tmpdir(), 'patchcourt-engine-'));
    host = start();
    image = importBusybox({ host, changes: ['VOLUME /data'] }).tag;
  });

  afterAll(async () => {
    await stop('SIGTERM');
    const mounts = readFileSync('/proc/mounts', 'utf8')
      .split('\n')
      .map((line) => line.split(' ')[1] ?? '');
    // A mount can still be busy just after the engine has ended.
    for (const mount of mounts.filter((each) => each.startsWith(`${state}/`)).reverse())
      execFileSync('umount', ['--lazy', mount]);
    rmSync(state, { recursive: true });
  });

  async function expectEmptyEngine(cup: Cup) {
    await cup.expectRecovery();
    expect([await cup.docker('ps', '--all', '--quiet'), await cup.docker('volume', 'ls', '--quiet')]).toEqual([[], []]);
  }

  test.each(['SIGTERM', 'SIGKILL'])('is ended by %s in mid-build and started again at once', async (signal) => {
    const cup = await Cup.create(image, { host }).decide('before');
    const { status, stderr } = await cup.judge(() => stop(signal).then(start));
    expect([0, 1], stderr).toContain(status);
    await expectEmptyEngine(cup);
  });

  test('stays down until the run has ended', async () => {
    const cup = await Cup.create(image, { host }).decide('before');
    const { status, stderr } = await cup.judge(() => stop('SIGTERM'));
    start();
    expect([status, stderr]).toEqual([1, expect.stringContaining('stopped answering')]);
    await expectEmptyEngine(cup);
  });
});
