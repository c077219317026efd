import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { conformance } from './conformance.ts';
import { imageRequest, killJudge } from './harness.ts';

const openHost = (owner: string = randomUUID()) => openRunner('host', { owner });

describe.skipIf(process.platform === 'win32')('the host runner', () => {
  conformance(openHost);

  test.each([
    [{ kind: 'packages', packages: ['make', 'no-such-tool'] }, null, 'lacks no-such-tool.'],
    [{ kind: 'image', name: 'my/c:1' }, 'riscv64', 'for riscv64'],
    [{ kind: 'dockerfile', dockerfile: 'Dockerfile', context: [] }, null, 'Dockerfile'],
  ] as Parameters<typeof refuses>[])('says why it needs Docker for %j', refuses);

  async function refuses(source: Parameters<typeof imageRequest>[0], arch: 'riscv64' | null, words: string) {
    const refusal = (await openHost()).prepareImage(imageRequest(source, arch));
    await expect(refusal).rejects.toMatchObject({ reason: 'needs-docker', message: expect.stringContaining(words) });
  }

  test("sweeps a killed judge's folder, and no other competition's", async () => {
    const owner = randomUUID();
    const runner = await openHost(owner);
    const tmp = await killJudge('host', owner, await runner.prepareImage(imageRequest({ kind: 'image', name: 'any' })));
    expect([await (await openHost()).sweep(), existsSync(tmp)]).toEqual([0, true]);
    expect([await runner.sweep(), existsSync(tmp)]).toEqual([1, false]);
  });
});
