// Starts the rig's cluster, runs the tests of this folder against it, and removes it. Arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src-main/lib/installation/assets.ts';
import { prepareSuiteImages } from '../support/engines/suite-images.ts';

const home = mkdtempSync(join(tmpdir(), 'patchcourt-home-'));
const filters = process.argv.slice(2);
// Loading an image into the cluster is slow, and only the verdicts need the one with native compilers.
const withNativeCompilers = filters.length === 0 || filters.some((filter) => filter.includes('verdicts'));
const images = await prepareSuiteImages(home, { withNativeCompilers });

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/cluster/vitest.config.ts', ...filters];
const { status } = spawnSync('test/rig/kubernetes.sh', [images.join(' '), process.execPath, ...vitest], {
  cwd: PACKAGE_ROOT,
  stdio: 'inherit',
  env: { ...process.env, PATCHCOURT_HOME: home },
});
rmSync(home, { recursive: true, force: true });
process.exitCode = status ?? 1;
