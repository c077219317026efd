// Starts the rig's cluster, runs the tests of this folder against it, and removes it. Arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src-main/lib/installation/assets.ts';
import { prepareSuiteImages } from '../support/engines/suite-images.ts';

const home = mkdtempSync(join(tmpdir(), 'patchcourt-home-'));
const images = await prepareSuiteImages(home);

const vitest = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--config',
  'test/cluster/vitest.config.ts',
  ...process.argv.slice(2),
];
const { status } = spawnSync('test/rig/kubernetes.sh', [images.join(' '), process.execPath, ...vitest], {
  cwd: PACKAGE_ROOT,
  stdio: 'inherit',
  env: { ...process.env, PATCHCOURT_HOME: home },
});
rmSync(home, { recursive: true, force: true });
process.exitCode = status ?? 1;
