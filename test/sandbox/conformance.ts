import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MIB } from '../../src-main/model/settings/limits.ts';
import type { Runner } from '../../src-main/sandbox/sandbox.ts';
import { closedAfterTest, imageRequest, openSandbox, startEndless } from './harness.ts';
import { compareWaysOfUnpacking } from './large-source.ts';
import { C } from '../support/engines/images.ts';

/** What every runner must do. */
export function conformance(openRunner: () => Promise<Runner>) {
  const open = async (changes = {}) => openSandbox(await closedAfterTest(openRunner()), changes);

  test('keeps the status, the two streams and odd arguments apart, and files between execs', async () => {
    const { run } = await open();
    const odd = `$(exit 9) "a b" '\n*`;
    const result = await run('printf %s "$1" | tee kept; printf %s "$ODD" >/dev/stderr; exit 3', {
      args: [odd],
      env: { ODD: odd },
    });
    expect(result).toMatchObject({ ending: 'exited', exitCode: 3, stdout: odd, stderr: odd });
    expect((await run('cat kept')).stdout).toBe(odd);
    expect((await run('env')).stdout).not.toContain('VITEST');
  });

  test('carries any bytes both ways', async () => {
    const { run } = await open();
    const sent = randomBytes(3 * MIB);
    const { bytes, exitCode } = await run(`head -c ${sent.length}`, { stdin: [sent] });
    expect([bytes.equals(sent), exitCode]).toEqual([true, 0]);
    expect((await run(String.raw`printf '\303'; sleep 0.1; printf '\251\377'`)).bytes).toEqual(
      Buffer.from([0xc3, 0xa9, 0xff]),
    );
  });

  test('loses none of the output that is still unread long after the script has ended', async () => {
    const { run } = await open();
    let bytes = 0;
    const onStdout = async (chunk: Buffer) => void ((bytes += chunk.length) === chunk.length && (await sleep(4000)));
    await run('timeout --foreground -s INT 1 dd if=/dev/zero bs=512 2>report', {
      onStdout,
      outputLimitBytes: Infinity,
    });
    const written = Number(/(\d+) bytes/.exec((await run('cat report')).stdout)?.[1] ?? 0);
    expect(bytes).toBeGreaterThanOrEqual(written);
  });

  test("loses none of a companion's output to a slow reader", async () => {
    const runner = await closedAfterTest(openRunner());
    const { run } = await openSandbox(runner, {
      companion: await runner.prepareImage(imageRequest({ kind: 'packages', packages: C })),
    });
    let bytes = 0;
    const onStdout = async (chunk: Buffer) => void ((bytes += chunk.length) === chunk.length && (await sleep(3000)));
    await run('head -c 400000 /dev/zero', { onStdout, inCompanion: true });
    expect(bytes).toBe(400_000);
  });

  test('a script may leave its input unread, or close its pipes', async () => {
    const { run } = await open();
    const endless = function* () {
      for (;;) yield Buffer.alloc(MIB);
    };
    expect(await run('echo early', { stdin: endless() })).toMatchObject({ exitCode: 0, stdout: 'early\n' });
    const stopped = await run('sleep 0.5; yes', { stdin: endless(), outputLimitBytes: 10 });
    expect(stopped.ending).toBe('output-limit');
    expect(await run('exec <&- >&- 2>&-; sleep 0.3; exit 4')).toMatchObject({ ending: 'exited', exitCode: 4 });
  });

  test('tells a time-out, a flood and a plain exit 137 apart, and goes on', async () => {
    const { run, sandbox } = await open();
    const endless = { timeoutSeconds: 1, outputLimitBytes: Infinity, onStdout: () => undefined };
    expect(await run('yes', endless)).toMatchObject({ ending: 'timeout', exitCode: null });
    expect(await run('sleep 600', { timeoutSeconds: 0.001 })).toMatchObject({ ending: 'timeout', exitCode: null });
    expect(await run('yes', { outputLimitBytes: 1000 })).toMatchObject({
      ending: 'output-limit',
      exitCode: null,
      stdout: 'y\n'.repeat(500),
    });
    expect(await run('echo abc', { outputLimitBytes: 4 })).toMatchObject({ ending: 'exited', exitCode: 0 });
    expect(await run('echo Killed; exit 137')).toMatchObject({ ending: 'exited', exitCode: 137 });
    expect((await sandbox.measure()).oomKills ?? 0).toBe(0);
  });

  test.each([
    ['exits', 'exit 0', { ending: 'exited' }, {}],
    ['is stopped', 'yes', { ending: 'output-limit' }, { outputLimitBytes: 10 }],
  ])('kills a detached child that ignores SIGTERM when its script %s', async (_, last, expected, limits) => {
    const { run } = await open();
    const child = `trap "" TERM HUP; while :; do echo >>beats; sleep 0.02; done`;
    const script = `trap "" TERM; $(command -v setsid) sh -c '${child}' & until [ -s beats ]; do sleep 0.02; done; ${last}`;
    expect(await run(script, limits)).toMatchObject(expected);
    expect((await run('rm beats; sleep 0.3; test ! -e beats')).exitCode).toBe(0);
  });

  test("rejects with the caller's own error, from the input, a handler or the signal", async () => {
    const cancel = new AbortController();
    const { run } = await open({ signal: cancel.signal });
    const error = new Error('ours');
    const failing = function* () {
      yield Buffer.from('a');
      throw error;
    };
    await expect(run('cat', { stdin: failing() })).rejects.toBe(error);
    await expect(run('echo a', { onStdout: () => Promise.reject(error) })).rejects.toBe(error);
    const { outcome } = await startEndless(run);
    cancel.abort(error);
    expect(await outcome).toBe(error);
  });

  test('a companion shares the folders and outlives the execs beside it', async () => {
    const runner = await closedAfterTest(openRunner());
    const companion = await runner.prepareImage(imageRequest({ kind: 'packages', packages: C }));
    const { run } = await openSandbox(runner, { companion });
    const beside = run('until [ -e go ]; do sleep 0.05; done; cat note', { inCompanion: true });
    await run('echo hello >note');
    await run('touch go');
    expect(await beside).toMatchObject({ exitCode: 0, stdout: 'hello\n' });
  });

  test('a tree that is made from a kept source is the tree that is sent whole', async () => {
    await compareWaysOfUnpacking(await closedAfterTest(openRunner()));
  });

  test('sweeping spares the sandboxes of a live judge', async () => {
    const runner = await closedAfterTest(openRunner());
    const { run } = await openSandbox(runner);
    expect(await runner.sweep()).toBe(0);
    expect((await run('true')).exitCode).toBe(0);
  });
}
