import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { engineSettingsSchema } from '../../../src-main/sandbox/runners/engine-settings.ts';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';
import { makeTlsKeys, startSshd, startTlsFront } from '../../support/engines/remote-engines.ts';
import { isTooLong, testDockerHost } from '../../support/engines/rig.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { conformance } from '../conformance.ts';
import { closedAfterTest, imageRequest, openSandbox, startEndless } from '../harness.ts';

const open = (settings: object) =>
  openRunner('docker', { owner: `test-${randomUUID()}`, settings: engineSettingsSchema.parse(settings) });

describeDocker('a remote engine', () => {
  describe('over ssh', () => {
    let sshd: Awaited<ReturnType<typeof startSshd>>;
    beforeAll(async () => void (sshd = await startSshd()));
    afterAll(() => sshd.stop());

    describe.skipIf(isTooLong('the conformance suite over ssh'))('in full', () => conformance(() => open(sshd.choice)));

    test.each(['unknown', 'changed'])(
      "refuses a host whose key is %s, whatever the user's ssh would do",
      async (how) => {
        const [host] = readFileSync(join(sshd.folder, 'known_hosts'), 'utf8').split(' ');
        const known = how === 'unknown' ? '' : `${host} ${readFileSync(join(sshd.folder, 'user.pub'))}`;
        const folder = scratchFolder({ known });
        const lax = `StrictHostKeyChecking no\nUserKnownHostsFile ${folder}/known\nInclude ${sshd.choice.ssh_config}\n`;
        writeFileSync(join(folder, 'config'), lax);
        await expect(open({ ...sshd.choice, ssh_config: join(folder, 'config') })).rejects.toMatchObject({
          reason: 'engine-down',
          message: expect.stringMatching(/Host key verification failed.*Log in once with ssh/),
        });
        expect(readFileSync(join(folder, 'known'), 'utf8')).toBe(known);
      },
    );

    test('takes the cases of its architecture, with slots of its own', async () => {
      const settings = {
        docker_host: testDockerHost,
        slots: 1,
        architectures: { aarch64: { ...sshd.choice, slots: 7 } },
      };
      const runner = await closedAfterTest(open(settings));
      const imageFor = (arch) => runner.prepareImage(imageRequest({ kind: 'packages', packages: C }, arch));
      const [own, arm] = [await imageFor(null), await imageFor('aarch64')];
      expect(runner.engines).toEqual([
        { name: own.engine, slots: 1 },
        { name: arm.engine, slots: 7 },
      ]);
      expect([own.engine, arm.engine]).toEqual([testDockerHost, sshd.choice.docker_host]);
      expect((await (await openSandbox(runner, { image: arm })).run('uname -m')).stdout).toBe('aarch64\n');
    });
  });

  describe('over TLS', () => {
    let front: Awaited<ReturnType<typeof startTlsFront>>;
    beforeAll(async () => void (front = await startTlsFront()));
    afterAll(() => front.stop());

    test("refuses a server that the user's authority did not sign", async () => {
      await expect(open({ ...front.choice, tls_folder: makeTlsKeys(scratchFolder()) })).rejects.toThrow(/certificate/);
    });

    test("runs a script, and a cut in a command's connection is the organizer's fault and no time-out", async () => {
      const { run } = await openSandbox(await closedAfterTest(open(front.choice)));
      expect(await run('head -c 2; exit 3', { stdin: [Buffer.from('hi')] })).toMatchObject({
        exitCode: 3,
        stdout: 'hi',
      });
      const { outcome } = await startEndless(run);
      for (const { sent, cut } of front.connections) if (/POST \/exec\/\w+\/start/.test(sent)) cut();
      expect(await outcome).toMatchObject({ name: 'OrganizerFault', reason: 'sandbox-lost' });
    });
  });
});
