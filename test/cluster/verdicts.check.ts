import { cpSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { startPatchcourt } from '../support/cli.ts';
import { DOUBLE, rulesFile, teamFiles } from '../support/competitions/competitions.ts';
import { C } from '../support/engines/images.ts';
import { startSshd } from '../support/engines/remote-engines.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { admin, clusterSettings, namespace, podsOf } from './support.ts';

const ON_CLUSTER = ['--runner', 'kubernetes', '--allow-unenforced-network'];

async function judge(folder: string, settings: object, args: string[]) {
  const env = { PATCHCOURT_HOME: scratchFolder({ 'engine.json': JSON.stringify(settings) }) };
  const run = await startPatchcourt(['run', folder, ...args], env).ended;
  expect(run.status, run.stderr).toBe(0);
  return (await startPatchcourt(['results', folder, '--json'], env).ended).json();
}

test('an agent and an aarch64 case of the bundled competition get the same verdicts on Docker, over ssh and on the cluster', async () => {
  const sshd = await startSshd();
  onTestFinished(sshd.stop);
  const part = '--case char-sign --team rulebook --team hasty --team corner-cutter'.split(' ');
  const judgePart = (settings: object, ...args: string[]) => {
    const folder = scratchFolder();
    cpSync(join(import.meta.dirname, '../../cases'), folder, { recursive: true });
    return judge(folder, settings, [...part, ...args]);
  };
  const everywhere = await Promise.all([
    judgePart({}),
    judgePart(sshd.choice),
    judgePart(clusterSettings(), ...ON_CLUSTER),
  ]);
  const [local, remote, cluster] = everywhere.map((results) =>
    results.map(({ team, outcome, reason, patches }) => ({
      team,
      outcome,
      reason,
      audits: patches.map(({ audit }) => audit),
    })),
  );
  expect(local).toContainEqual(expect.objectContaining({ team: 'rulebook', outcome: 'success' }));
  expect(new Set(local.map(({ outcome }) => outcome)).size).toBeGreaterThan(1);
  expect([remote, cluster]).toEqual([local, local]);
  const agent = { usage: { cpu_seconds: expect.any(Number), peak_memory_bytes: expect.any(Number) } };
  expect(everywhere.map((results) => results.find(({ team }) => team === 'rulebook'))).toMatchObject(
    [expect.stringMatching(/^unix:/), sshd.choice.docker_host, 'kubernetes://rig/patchcourt/x86_64'].map((engine) => ({
      ...agent,
      patches: [{ native_compilers: true }],
      venue: { engine, arch: 'aarch64', emulated: true },
    })),
  );
});

test("deleting a pod in the middle of a team's build loses nothing", async () => {
  // Only the team's build is slow.
  const build = 'if grep -q "n + n" double.sh; then echo building slowly; sleep 8; fi';
  const folder = scratchFolder({
    ...rulesFile(),
    ...DOUBLE.files('double', { packages: C, build }),
    ...teamFiles('double', { a: DOUBLE.fix('echo $((n + n))') }),
  });
  const owner = hashBytes(realpathSync(folder)).slice(0, 16);
  const results = judge(folder, {}, ON_CLUSTER);
  const live = join(folder, '.patchcourt/live');
  const liveLogs = () => readdirSync(live).map((name) => readFileSync(join(live, name), 'utf8'));
  await vi.waitFor(() => expect(liveLogs().join()).toContain('building slowly'), { timeout: 300_000, interval: 100 });
  const [victim] = await podsOf(owner);
  await admin.deleteNamespacedPod({ namespace, name: victim.metadata.name, gracePeriodSeconds: 0 });
  const isReplaced = async () =>
    expect((await podsOf(owner)).filter(({ metadata }) => metadata.name !== victim.metadata.name)).toHaveLength(1);
  await vi.waitFor(isReplaced, { timeout: 300_000, interval: 250 });
  expect(await results).toMatchObject([{ outcome: 'judged', patches: [{ label: 'high-quality' }] }]);
  expect(await podsOf(owner)).toEqual([]);
});
