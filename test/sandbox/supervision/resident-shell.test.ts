import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import type { Frame } from '../../../src-main/sandbox/supervision/container.ts';
import { ResidentShell } from '../../../src-main/sandbox/supervision/resident-shell.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { closedAfterTest, openSandbox } from '../harness.ts';

const SURROUNDINGS = 'env | sort; ls -A /tmp /proc/self/fd; umask; ulimit -a; id; cat /proc/self/oom_score_adj';
const SIGNALS = 'grep -E "^Sig(Blk|Ign)" /proc/self/status';

async function open(changes = {}) {
  const { run, sandbox } = await openSandbox(await closedAfterTest(openTestDocker()), changes);
  const parent = async () => (await run('echo $PPID')).stdout;
  return { run, sandbox, parent };
}

function greet(input: PassThrough, frames: AsyncIterable<Frame>) {
  return ResidentShell.greet({ input, frames, exitCode: async () => null, hangUp: () => {} });
}

test.each(['stdout', 'stderr'] as const)('a killed process that still writes to %s hides no status', async (late) => {
  const input = new PassThrough();
  async function* frames(): AsyncIterable<Frame> {
    const dot = { stream: 'stdout', data: Buffer.from('.') } as const;
    yield* [dot, dot];
    const mark = Buffer.from(`\xfe${/376([0-9a-f]{24})/.exec(String(input.read()))?.[1]}`, 'latin1');
    const ending = (stream: Frame['stream'], text: string): Frame => ({
      stream,
      data: Buffer.concat([mark, Buffer.from(stream === late ? `${text}1 more\n` : text)]),
    });
    yield* [ending('stderr', ''), ending('stdout', '7\n')];
  }
  const shell = await greet(input, frames());
  const command = await shell.start({ script: 'exit 7', timeoutSeconds: 60, outputLimitBytes: 1 });
  for await (const { data } of command.frames) expect(data).toHaveLength(0);
  expect(await command.exitCode()).toBe(7);
  command.hangUp();
  expect(shell.isIdle).toBe(false);
});

test('a shell that complains as it starts is heard out', async () => {
  async function* frames(): AsyncIterable<Frame> {
    yield { stream: 'stderr', data: Buffer.from('cannot change locale\n') };
    yield { stream: 'stdout', data: Buffer.from('.') };
  }
  expect(await greet(new PassThrough(), frames())).not.toBeNull();
});

test('a shell that cannot copy itself is done without', async () => {
  async function* frames(): AsyncIterable<Frame> {
    yield { stream: 'stderr', data: Buffer.from('cp: No space left on device\n') };
  }
  expect(await greet(new PassThrough(), frames())).toBeNull();
});

describeDocker('the resident shell', () => {
  test('serves script after script, and gives each what an exec of the engine does', async () => {
    const { run, parent } = await open();
    const first = await parent();
    const odd = ` $(exit 9) "a  b" '\n\\n\t*\n`;
    const poll = () =>
      run(`${SURROUNDINGS}; ${SIGNALS}; printf %s "$1"; cat; exit 7`, { args: [odd], env: { ODD: odd } });
    await run('export LEFT=1; umask 0; ulimit -n 20; head -c 2', { stdin: [Buffer.from('ab')] });
    const { seconds, ...resident } = await poll();
    expect(await parent()).toBe(first);
    expect((await run('kill -9 $PPID')).exitCode).toBe(137);
    expect(await parent()).not.toBe(await parent());
    expect(await poll()).toMatchObject(resident);
    expect(resident).toMatchObject({ exitCode: 7, stdout: expect.stringContaining(odd) });
  });

  test('is hidden from the code, and so is its mark', async () => {
    const { run } = await open();
    const { stdout, stderr } = await run('cd /proc/$PPID; cat environ mem; ls fd; readlink -v exe; cat cmdline');
    expect(stderr.match(/Permission denied/g)).toHaveLength(4);
    expect(stdout).toContain('patchcourt_mark');
    expect(stdout).not.toMatch(/[0-9a-f]{24}/);
  });

  test.each([
    ['leaves a process', 'setsid sleep 600 &', {}],
    ['leaves input unread', 'true', { stdin: [Buffer.from('\n\ntouch /work/planted\n\n')] }],
    ['writes to its input', String.raw`printf '\n\ntouch /work/planted\n\n' >/proc/self/fd/0`, { stdin: [] }],
    ['lowers its limits', 'prlimit --pid $PPID --fsize=1000:', {}],
    ['lowers its priority', 'renice -n 5 -p $PPID', {}],
    ['changes its scheduling', 'chrt --idle -p 0 $PPID', {}],
    ['takes the rights to a pipe', 'chmod 0 /proc/self/fd/1', {}],
    ['has an argument that is not ASCII', '[ $(printf %s "$1" | wc -c) = 2 ]', { args: ['ā'] }],
  ])('gives way to the engine after a script that %s', async (_, script, options) => {
    const { run, parent } = await open();
    const first = await parent();
    expect((await run(script, options)).exitCode).toBe(0);
    const next = await run('echo once >>count; cat count; ls; ulimit -f; cat /proc/[0-9]*/comm | grep -c sleep');
    expect(next.stdout).toBe('once\ncount\nunlimited\n0\n');
    expect(await parent()).not.toBe(first);
  });

  test('gives the next script all CPUs, whatever the last one did', async () => {
    const { run } = await open();
    const before = (await run('nproc')).stdout;
    const narrow = 'taskset -cp "$(taskset -cp $$ | grep -o "[0-9]*$")" $PPID';
    expect([(await run(narrow)).exitCode, (await run('nproc')).stdout]).toEqual([0, before]);
  });

  test('gives the next script blocking pipes, whatever the last one did', async () => {
    const { run, parent } = await open();
    const first = await parent();
    const flags = 'grep flags /proc/self/fdinfo/1 /proc/self/fdinfo/2';
    const before = (await run(flags)).stdout;
    const changed = await run(`perl -MFcntl -e 'fcntl($_, F_SETFL, O_NONBLOCK) for *STDOUT, *STDERR'; ${flags}`);
    expect(changed.stdout).not.toBe(before);
    expect([(await run(flags)).stdout, await parent()]).toEqual([before, first]);
  });

  test('takes none of the room in /tmp, and gives the code none of its own', async () => {
    const { run, parent } = await open({ tmpBytes: 4096 });
    const first = await parent();
    expect((await run('head -c 4096 /dev/zero >/tmp/all && ! touch /dev/patchcourt/more')).exitCode).toBe(0);
    expect(await parent()).toBe(first);
  });

  test('leaves a full /tmp full when it is spent', async () => {
    const { run, sandbox } = await open();
    await run('sleep 600 & cat /dev/zero >/tmp/all');
    expect((await sandbox.measure()).diskFull).toBe(true);
  });
});
