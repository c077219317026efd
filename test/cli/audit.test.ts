import { join } from 'node:path';
import { expect, test } from 'vitest';
import { patchcourt } from '../support/cli.ts';
import { scratchFolder } from '../support/files/scratch.ts';

const CONTROL = 'Package: zed\nArchitecture: any\n';
const NARROWING = '--- a/debian/control\n+++ b/debian/control\n@@ -2 +2 @@\n-Architecture: any\n+Architecture: amd64\n';

test('audit exits 0 on review, 1 on reject and 2 on a patch that does not apply', async () => {
  const folder = scratchFolder({ 'fix.diff': NARROWING, 'source/debian/control': CONTROL, 'other/a': '' });
  const audit = (...flags: string[]) =>
    patchcourt('audit', join(folder, 'fix.diff'), '--arch', 'arm64', '--json', ...flags);

  const alone = await audit();
  expect(alone.status).toBe(0);
  expect(alone.json()).toMatchObject({
    verdict: 'review',
    findings: [{ rule: 'architecture-excluded', path: 'debian/control', line: 2 }],
  });

  const withSource = await audit('--source', join(folder, 'source'));
  expect([withSource.status, withSource.json().verdict]).toEqual([1, 'reject']);

  const misplaced = await audit('--source', join(folder, 'other'));
  expect(misplaced.status).toBe(2);
  expect(misplaced.stderr).toContain('debian/control');
}, 60_000);
