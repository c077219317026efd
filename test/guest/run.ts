// Boots the rig's guest, runs the tests of this folder on each of its engines, and stops it. Arguments go to vitest.
import { execFileSync, spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src-main/lib/installation/assets.ts';
import { prepareSuiteImages } from '../support/engines/suite-images.ts';

// Kept between runs: the guest's Docker takes minutes to list an image's platforms, and they are recorded here.
const home = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'patchcourt-rig/guest/home');
const guest = (...args: string[]) =>
  execFileSync('test/rig/guest.sh', args, {
    cwd: PACKAGE_ROOT,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/guest/vitest.config.ts'];

try {
  const hosts = guest('start', ...(await prepareSuiteImages(home)));
  const { status } = spawnSync(process.execPath, [...vitest, ...process.argv.slice(2)], {
    cwd: PACKAGE_ROOT,
    stdio: 'inherit',
    env: { ...process.env, PATCHCOURT_HOME: home, PATCHCOURT_TEST_GUEST_HOSTS: hosts },
  });
  process.exitCode = status ?? 1;
} finally {
  guest('stop');
}
