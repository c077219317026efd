import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { groupSkipped } from '../../../src-main/workflows/import/summary.ts';
import { writeFiles } from '../../support/files/scratch.ts';
import { APR_COMP, debianPackage, rpmCase } from './look-alikes.ts';
import { importing } from './support.ts';

const RULES = '# Ours\nname: Cup\ntracks:\n  - id: build\n    scoring: build-success-rate\n';

test.each([
  ['apr-comp', async () => APR_COMP, ['x-Lab-12-3', 'x-maths-7']],
  ['build-bench', rpmCase, ['x-word-rpm']],
  ['debian', debianPackage, [expect.stringMatching(/^x-word-/)]],
] as const)('%s takes a set, tags and a prefix', async (kind, files, ids) => {
  const { run, roster, folder } = importing(kind, await files());
  const options = { set: 'hidden' as const, tags: ['final', '2027'], prefix: 'x-' };
  const plan = await run({ ...options, dryRun: true });
  expect(plan).toMatchObject({ set: 'hidden', notes: [expect.stringContaining('join the hidden set')] });
  expect(existsSync(folder)).toBe(false);
  expect(await run(options)).toEqual(plan);
  const { cases } = await roster();
  expect(cases.map(({ id }) => id).sort()).toEqual(ids);
  for (const { settings } of cases)
    expect([settings.set, ...settings.tags.slice(-2)]).toEqual(['hidden', 'final', '2027']);
  // Every patch goes to the prefixed case, and importing again finds nothing to do.
  const { items, notes } = await run(options);
  expect(items.filter(({ action, case: id }) => action !== 'unchanged' || !id.startsWith('x-'))).toEqual([]);
  expect(notes).toBeUndefined();
});

test('a missing track is made with what the benchmark needs, but not by a dry run', async () => {
  const { run, read, roster, folder } = importing('apr-comp', APR_COMP);
  writeFiles(folder, { 'competition.yaml': RULES });
  await expect(run()).rejects.toThrow('No track is scored by patch-quality');
  expect((await run({ track: 'biuld', dryRun: true })).notes![1]).toMatch(/"biuld" is new.*Did you mean "build"/);
  expect(read('competition.yaml')).toBe(RULES);
  await run({ track: 'education' });
  expect(read('competition.yaml')).toContain(RULES);
  const { rules, cases } = await roster();
  expect(rules.tracks[1]).toMatchObject({ id: 'education', scoring: 'patch-quality', patches: 'lenient' });
  expect(cases.map(({ settings }) => settings.track)).toEqual(['education', 'education']);
});

test("a track that is there stays as it is, and its cases get the platform's limits", async () => {
  const { run, read, roster, folder } = importing('build-bench', await rpmCase());
  writeFiles(folder, { 'competition.yaml': RULES });
  expect((await run()).notes).toEqual([expect.stringContaining('public set'), expect.stringContaining('dpkg-dev')]);
  expect(read('competition.yaml')).toBe(RULES);
  expect((await roster()).cases[0]!.settings.limits).toMatchObject({
    agent_seconds: 1200,
    cpus: 2,
    build_seconds: 14_400,
  });
});

test('tasks that are skipped for one reason are one line', async () => {
  const tasks = Array.from({ length: 100 }, (_, at) => ({ subject: 'remote', bug_id: at, language: 'c' }));
  const { run } = importing('apr-comp', {
    'meta-data.json': JSON.stringify(tasks),
    ...Object.fromEntries(tasks.map(({ bug_id }) => [`remote/${bug_id}/setup_subject`, 'git clone\n'])),
  });
  const report = await run();
  expect(report.skipped).toHaveLength(100);
  expect(groupSkipped(report)).toEqual([
    { name: 'remote/0, remote/1, remote/2 and 97 more', reason: expect.stringContaining('network') },
  ]);
});
