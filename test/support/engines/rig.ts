import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../../src-main/lib/programs.ts';

// Imports nothing of vitest, so that Playwright's tests can use it too.

// The only engines that tests may use.
export const testDockerHost = process.env.PATCHCOURT_TEST_DOCKER_HOST ?? '';
export const testContainerdHost = process.env.PATCHCOURT_TEST_CONTAINERD_HOST ?? '';
export const chromiumPath = process.env.PATCHCOURT_TEST_CHROMIUM ?? findProgram('chromium') ?? '';

/** For the product's child processes: the rig's engine or none, never one that they would discover. */
export const dockerEnv = { DOCKER_HOST: testDockerHost || 'unix:///nonexistent/docker.sock' };

const electronFolder =
  process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(import.meta.dirname, '../../../node_modules/electron/dist');
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

const ABSENCE = {
  docker: testDockerHost ? null : 'PATCHCOURT_TEST_DOCKER_HOST is not set; test/rig/docker.sh starts an engine for it',
  containerd:
    testDockerHost && testContainerdHost
      ? null
      : 'PATCHCOURT_TEST_CONTAINERD_HOST is not set; test/rig/containerd-store.sh starts an engine for it',
  electron: !existsSync(electronFolder)
    ? 'there is no Electron runtime; test/rig/electron.sh gets one for ELECTRON_OVERRIDE_DIST_PATH'
    : hasDisplay
      ? null
      : 'there is no display; run under xvfb-run -a',
  chromium: existsSync(chromiumPath) ? null : 'there is no Chromium; test/rig/chromium.sh installs it',
};

type RigPart = keyof typeof ABSENCE;

export const hasDocker = ABSENCE.docker === null;

/** Whether a group must be skipped, as in `test.skip(lacks('electron', 'the first journey'))`. Says why, or throws in CI. */
export function lacks(part: RigPart, group: string): boolean {
  return skips(group, ABSENCE[part]);
}

/** Like `lacks`, for a Linux program on the PATH. */
export function lacksProgram(program: string, group: string): boolean {
  return skips(
    group,
    process.platform === 'linux' && findProgram(program) !== null ? null : `it needs Linux with ${program}`,
  );
}

/** Whether a test that CI has no time for must be skipped, as in `test.skipIf(isTooLong('a search in Java'))`. */
export function isTooLong(group: string): boolean {
  if (process.env.PATCHCOURT_LONG_TESTS === '1') return false;
  noteSkip(group, 'they take long; `npm test -- --long` runs them');
  return true;
}

/** `npm test` gathers the skips in a file, for its summary. */
function noteSkip(group: string, reason: string): void {
  const file = process.env.PATCHCOURT_TEST_SKIPS_FILE;
  if (file) appendFileSync(file, `${JSON.stringify({ group, reason })}\n`);
  else process.stderr.write(`Skipped "${group}": ${reason}.\n`);
}

function skips(group: string, reason: string | null): boolean {
  if (reason === null) return false;
  if (process.env.CI === 'true' || process.env.PATCHCOURT_NO_SKIPS === '1') {
    throw new Error(`"${group}" may not be skipped here, but ${reason}.`);
  }
  noteSkip(group, reason);
  return true;
}
