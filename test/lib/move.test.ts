import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { move } from '../../src-main/lib/files/move.ts';
import { scratchFolder } from '../support/files/scratch.ts';

// Only Windows refuses to rename an open file, so its refusal is played here.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

afterEach(() => vi.restoreAllMocks());

function moveRefusedOnce(platform: NodeJS.Platform, code: string) {
  const folder = scratchFolder({ draft: '' });
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  vi.mocked(renameSync).mockImplementationOnce(() => {
    throw Object.assign(new Error(code), { code });
  });
  move(join(folder, 'draft'), join(folder, 'final'));
  return existsSync(join(folder, 'final'));
}

test('on Windows, a file that is held open is moved once it is let go', () => {
  expect(moveRefusedOnce('win32', 'EPERM')).toBe(true);
});

test('any other refusal is thrown at once', () => {
  expect(() => moveRefusedOnce('win32', 'ENOSPC')).toThrow('ENOSPC');
  expect(() => moveRefusedOnce('linux', 'EPERM')).toThrow('EPERM');
});
