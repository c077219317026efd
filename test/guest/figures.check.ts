import { expect, test } from 'vitest';
import { MIB } from '../../src-main/model/settings/limits.ts';
import { CpuWatch } from '../../src-main/sandbox/cpu/cpu-watch.ts';
import { closedAfterTest, imageRequest, openSandbox } from '../sandbox/harness.ts';
import { openTestDocker } from '../support/engines/engines.ts';
import { C } from '../support/engines/images.ts';

const SPIN = 'while :; do :; done';

test("an entry's own image is measured from outside, without its companion", async () => {
  const runner = await closedAfterTest(openTestDocker());
  const companion = await runner.prepareImage(imageRequest({ kind: 'packages', packages: C }));
  const { run, sandbox } = await openSandbox(runner, { companion, isEntrysImage: true, processes: 4 });
  const hold = (mib: number) => `dd if=/dev/zero of=/dev/null bs=${mib}M count=1`;
  await run(hold(200), { inCompanion: true });
  await run(hold(100));
  const measured = await sandbox.measure();
  expect(measured).toMatchObject({ method: 'cgroup-v2', oomKills: 0, processLimitHits: 0, diskFull: false });
  expect(measured.peakMemoryBytes / MIB).toSatisfy((mib) => mib > 100 && mib < 150);
  expect([measured.cpuSeconds > 0, await sandbox.cpuSeconds()]).toEqual([true, expect.closeTo(measured.cpuSeconds, 0)]);
  expect((await sandbox.sampleCpu()).pressure.some).toBeGreaterThan(0);
  await run(`${hold(300)}; for n in $(seq 40); do sleep 60 & done`);
  const { oomKills, processLimitHits } = await sandbox.measure();
  expect([oomKills > 0, processLimitHits > 0]).toEqual([true, true]);
});

test('only code that is kept from its CPU loses time, and its quota holds', async () => {
  const runner = await closedAfterTest(openTestDocker());
  async function watched({ run, sandbox, spec }, script: string) {
    const watch = new CpuWatch(sandbox, { cpus: spec.cpus, limitSeconds: 15 });
    const before = await sandbox.cpuSeconds();
    const { seconds } = await watch.during(run(script, { timeoutSeconds: 15 }));
    return { lost: watch.lostShare(), cpus: ((await sandbox.cpuSeconds()) - before) / seconds };
  }
  const throttled = await watched(await openSandbox(runner, { cpus: 0.25 }), `${SPIN} & ${SPIN}`);
  expect(throttled.cpus).toBeLessThan(0.35);
  expect(throttled.lost).toBeLessThan(0.2);

  const [asleep, starved] = [await openSandbox(runner), await openSandbox(runner)];
  const crowd = await Promise.all([1, 2, 3].map(() => openSandbox(runner, { cpus: 2 })));
  const load = crowd.map(({ run }) => run(`${SPIN} & ${SPIN}`, { timeoutSeconds: 600 }));
  expect((await watched(asleep, 'sleep 600')).lost).toBeLessThan(0.1);
  expect((await watched(starved, SPIN)).lost).toBeGreaterThan(0.3);
  await runner.close();
  await Promise.all(load);
});
