import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startPatchcourt } from '../support/cli.ts';
import { bringPackagesImage, describeContainerd } from '../support/engines/containerd.ts';
import { C } from '../support/engines/images.ts';
import { testContainerdHost } from '../support/engines/rig.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { BUILD, REPAIR } from './expected.ts';
import { buildTable, copyBundled, repairTable } from './verdict-tables.ts';

describeContainerd('the bundled competition on the containerd image store', () => {
  test('a foreign case and a native case get the verdicts that they get on the classic store', async () => {
    await bringPackagesImage(C, 'aarch64');
    await bringPackagesImage(C, null);
    const folder = scratchFolder();
    copyBundled(folder);
    // This engine would fetch the cross compiler again. So the verdicts here are also those of plain emulation.
    const rules = join(folder, 'competition.yaml');
    writeFileSync(rules, readFileSync(rules, 'utf8').replace('- id: build\n', '$&    native_compilers: false\n'));
    const patchcourt = (...args: string[]) => startPatchcourt(args, { DOCKER_HOST: testContainerdHost }).ended;
    const run = await patchcourt('run', folder, '--runner', 'docker', '--case', 'char-sign', '--case', 'median');
    expect(run.status, run.stderr).toBe(0);
    const results = (await patchcourt('results', folder, '--json')).json();
    expect(buildTable(results)).toEqual({ 'char-sign': BUILD['char-sign'] });
    expect(repairTable(results)).toEqual({ median: REPAIR.median });
  });
});
