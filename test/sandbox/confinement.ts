import { expect, test } from 'vitest';
import { MIB } from '../../src-main/model/settings/limits.ts';
import type { Runner } from '../../src-main/sandbox/sandbox.ts';
import { C, MINIMAL, PYTHON } from '../support/engines/images.ts';
import { closedAfterTest, imageRequest, openSandbox } from './harness.ts';

// Podman and cgroup v2 now and then miss a memory kill. The judge then tries again, up to three times in all.
const AFTER_MISSED_KILL = { count: 2, condition: /was killed, and the engine does not say why/ };

/** What a runner that isolates must do besides. These scripts would harm a machine: never give it the host runner. */
export function confinement(openRunner: () => Promise<Runner>) {
  async function isolating() {
    const runner = await closedAfterTest(openRunner());
    expect(runner.enforces).toEqual(expect.arrayContaining(['filesystem', 'memory', 'processes']));
    return runner;
  }
  const open = async (changes = {}) => openSandbox(await isolating(), changes);

  test('the code is nobody, with no capability, and no writable root', async () => {
    const runner = await isolating();
    const { run } = await openSandbox(runner);
    const { stdout } = await run('id -un; cat /proc/self/status /proc/mounts');
    expect(stdout).toMatch(/^nobody\nName:/);
    // A pod has an interface, and a policy to cut it off.
    const interfaces = (await run('ls /sys/class/net/*/address | cut -d/ -f5')).stdout;
    expect(interfaces).toBe(runner.kind === 'kubernetes' ? 'eth0\nlo\n' : 'lo\n');
    expect(stdout).toMatch(/CapBnd:\s0+\n[^]*NoNewPrivs:\s1/);
    expect(stdout).toMatch(/^\S+ \/ \S+ ro,/m);
    expect((await run('readlink -v /proc/1/fd/1')).stderr).toContain('Permission denied');
  });

  test('survives signals to every process, and reaps orphans', async () => {
    const { run } = await open();
    await run('for signal in $(seq 64); do kill -$signal 1; done; kill -9 -1');
    expect((await run('kill -STOP $PPID', { timeoutSeconds: 1 })).ending).toBe('timeout');
    expect((await run('for i in $(seq 200); do (true &); sleep 0.005 || exit; done')).exitCode).toBe(0);
  });

  test('stops a fork bomb, and counts it', async () => {
    const runner = await isolating();
    const { run, sandbox } = await openSandbox(runner, { processes: 16 });
    const bomb = '#include <unistd.h>\nint main() { for (;;) if (fork() < 0) write(1, "x", 1); }';
    await run('printf %s "$1" | cc -w -x c -o bomb -', { args: [bomb] });
    // On a cluster it may be killed for its number before a fork is refused.
    const { ending, exitCode } = await run('./bomb', { outputLimitBytes: 2000 });
    expect(exitCode === 137 && runner.kind === 'kubernetes' ? 'output-limit' : ending).toBe('output-limit');
    expect((await sandbox.measure()).processLimitHits).toBeGreaterThan(0);
    expect((await run('true')).exitCode).toBe(0);
  });

  test('reports a full disk and too much memory, each as itself', async () => {
    const { run, sandbox } = await open({ memoryBytes: 96 * MIB });
    expect((await run('cat /dev/zero >big')).exitCode).toBe(1);
    expect(await sandbox.measure()).toMatchObject({ diskFull: true, oomKills: 0 });
    expect((await run('rm big; tail /dev/zero')).exitCode).not.toBe(0);
    expect((await sandbox.measure()).oomKills).toBeGreaterThan(0);
  });

  test.each([
    ['files that fill the memory', 'cat /dev/zero >big'],
    [
      'offering the first process to the memory killer',
      'echo 1000 >/proc/1/oom_score_adj; for p in $$ $PPID; do echo 0 >/proc/$p/oom_score_adj; done; cat /dev/zero >big',
    ],
  ])("%s is the code's own failure", { retry: AFTER_MISSED_KILL }, async (_, script) => {
    const { run, sandbox } = await open({ memoryBytes: 48 * MIB, folders: [{ path: '/work', sizeBytes: 256 * MIB }] });
    expect((await run(script)).exitCode).not.toBe(0);
    expect((await run('cat /dev/zero >more')).exitCode).not.toBe(0);
    expect((await sandbox.measure()).oomKills).toBeGreaterThan(0);
  });

  test('measures memory and CPU, leaves the companion out, and shares loopback with it', async () => {
    const runner = await isolating();
    const image = await runner.prepareImage(imageRequest({ kind: 'packages', packages: PYTHON }));
    const folders = [{ path: '/work', sizeBytes: MIB, readOnly: true }];
    const { run, sandbox } = await openSandbox(runner, { image, companion: image, folders, memoryBytes: 512 * MIB });
    const server = `import socket; s = socket.create_server(('127.0.0.1', 8000)); open('up', 'w'); big = b'x' * ${300 * MIB}; s.accept()[0].send(b'hi')`;
    const served = run('python3 -c "$1"', { args: [server], inCompanion: true });
    expect((await run('until [ -e up ]; do sleep 0.05; done; rm -f up')).stderr).toContain('Read-only');
    const client = `import socket; print(socket.create_connection(('127.0.0.1', 8000)).recv(2)); big = b'x' * ${200 * MIB}`;
    expect((await run('python3 -c "$1"', { args: [client] })).stdout).toBe("b'hi'\n");
    expect((await served).exitCode).toBe(0);
    const { peakMemoryBytes, cpuSeconds } = await sandbox.measure();
    expect(peakMemoryBytes).toBeGreaterThan(200 * MIB);
    expect(peakMemoryBytes).toBeLessThan(280 * MIB);
    expect(cpuSeconds).toBeGreaterThan(0);
  });

  test('ends by itself at the end of its lifetime', async () => {
    const { run } = await open({ lifetimeSeconds: 5 });
    expect(await run('sleep 60')).toMatchObject({ ending: 'timeout', exitCode: null });
  });

  test.each([
    [
      'aarch64',
      C,
      'echo "int main() { return (char)-1 < 0; }" | cc -x c - && ./a.out && dpkg -S "$(realpath /usr/bin/make)" >&2',
    ],
    ['riscv64', MINIMAL, 'dpkg -s coreutils >&2'],
  ] as const)('runs %s, with a package database, and survives signals', async (arch, packages, script) => {
    const runner = await isolating();
    const image = await runner.prepareImage(imageRequest({ kind: 'packages', packages: [...packages] }, arch));
    const { run } = await openSandbox(runner, { image });
    expect(await run(`${script} && uname -m`)).toMatchObject({ exitCode: 0, stdout: `${arch}\n` });
    await run('for signal in HUP INT QUIT TERM STOP KILL; do kill -$signal 1; done; kill -9 -1');
    expect((await run('true')).exitCode).toBe(0);
  });
}
