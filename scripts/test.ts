import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../src-main/lib/installation/assets.ts';
import { findProgram } from '../src-main/lib/programs.ts';

// So that no test reads or writes the user's own settings.
const home = mkdtempSync(join(tmpdir(), 'patchcourt-home-'));
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
const xvfb = needsDisplay ? findProgram('xvfb-run') : null;

function passes(script: string, ...args: string[]): boolean {
  const command = [join(PACKAGE_ROOT, 'node_modules', script), ...args];
  const options = { cwd: PACKAGE_ROOT, stdio: 'inherit', env: { ...process.env, PATCHCOURT_HOME: home } } as const;
  const { status } = xvfb
    ? spawnSync(xvfb, ['-a', '-s', '-screen 0 1600x1000x24', process.execPath, ...command], options)
    : spawnSync(process.execPath, command, options);
  return status === 0;
}

const results = [passes('vitest/vitest.mjs', 'run'), passes('@playwright/test/cli.js', 'test')];
rmSync(home, { recursive: true, force: true });
process.exitCode = results.every(Boolean) ? 0 : 1;
