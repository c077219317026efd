import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OrganizerFault } from '../../../src-main/lib/index.ts';
import { HostRunner } from '../../../src-main/sandbox/host/host-runner.ts';
import { dryRun } from '../../../src-main/workflows/dry-run/dry-run.ts';
import { readEntryToTry } from '../../../src-main/workflows/dry-run/entry-to-try.ts';
import { exportKit } from '../../../src-main/workflows/kit/export-kit.ts';
import {
  competitionOf,
  DOUBLE,
  openCompetition,
  rulesFile,
  teamFiles,
  under,
} from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { PYTHON } from '../../support/engines/images.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

test('a kit that lacks its digests because of a fault names the fault', async () => {
  const close = vi.spyOn(HostRunner.prototype, 'close').mockRejectedValue(new OrganizerFault('disk-full', 'No room.'));
  onTestFinished(() => close.mockRestore());
  const { warnings } = await exportKit(competitionOf(DOUBLE.files()), scratchFolder(), { runner: 'host' });
  expect(warnings.at(-1)).toMatch(/^The kit has no digests.*: No room\.$/);
});

describeDocker('a kit', () => {
  test('holds nothing private, takes a dry run, and warns of what differs from its pins', async () => {
    const suite = { command: 'sh "$PATCHCOURT_TESTS/tap"', expect: { private: ['SECRET'] } };
    const competition = competitionOf({
      ...rulesFile({}, { smoke_cases: ['double', 'SECRET'] }),
      ...DOUBLE.files('double', { packages: PYTHON, suite }),
      ...DOUBLE.files('SECRET', { packages: PYTHON, set: 'hidden' }),
      ...teamFiles('double', { SECRET: DOUBLE.fix('echo SECRET') }),
      ...under('cases/double', {
        'reference.diff': DOUBLE.fix('echo $((n * 2)) # SECRET'),
        'notes.md': 'SECRET',
        'source/.git/ORIG_HEAD': 'SECRET',
        'tests/public/tap': 'echo 1..2; echo ok 1 - sound; echo not ok 2 - unsound\n',
        'tests/public/wrong.in': '1\n',
        'tests/public/wrong.out': '7\n',
        'tests/private/tap': 'echo 1..1; echo ok 1 - SECRET\n',
      }),
    });
    await competition.runs.start({ runner: 'docker', cases: ['double'] });
    const { folder, images, warnings } = await exportKit(competition, scratchFolder());
    expect([images.length, warnings]).toEqual([1, []]);
    const paths = readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
    const texts = paths.map((path) => (statSync(path).isFile() ? readFileSync(path, 'utf8') : ''));
    expect([...paths, ...texts].filter((text) => /SECRET|five/.test(text))).toEqual([]);

    const kit = openCompetition(folder);
    const patch = scratchFolder({ 'fix.diff': DOUBLE.fix('echo 4') });
    const request = { cases: ['double'], ...(await readEntryToTry(kit, { paths: [patch], cases: ['double'] })) };
    expect(await dryRun(kit, request)).toMatchObject({
      results: [{ verdict: { outcome: 'judged', patches: [{ label: null, failure: null }] } }],
      warnings: [expect.stringContaining('private tests are withheld')],
    });
    const edited = (path, from, to) => ({ [path]: readFileSync(join(folder, path), 'utf8').replace(from, to) });
    writeFiles(folder, {
      ...edited('competition.yaml', 'agent_seconds: 900', 'agent_seconds: 999'),
      ...edited('kit.json', images[0].id, 'sha256:0'),
    });
    expect((await dryRun(kit, request)).warnings).toEqual([
      expect.stringContaining('limits differ'),
      expect.stringContaining("differs from the kit's"),
      expect.stringContaining('private tests are withheld'),
    ]);
  });
});
