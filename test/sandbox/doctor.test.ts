import Docker from 'dockerode';
import { afterEach, expect, test, vi } from 'vitest';
import { withoutSecrets } from '../../src-main/sandbox/doctor/secrets.ts';
import { diagnose } from '../../src-main/sandbox/runners/doctor.ts';
import { importBusybox } from '../support/engines/busybox.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { freePort } from '../support/engines/remote-engines.ts';
import { CRASHING_QEMU, SNAP, standInEngine, type Difference } from '../support/engines/stand-in.ts';

afterEach(() => void vi.unstubAllEnvs());

const NO_IMAGES: Difference = { on: /^GET \/images\/json/, instead: () => [200, []] };
const OFFLINE: Difference = {
  on: /^(POST \/images\/create|GET \/distribution)/,
  instead: () => [500, { message: 'no route to host' }],
};

async function examine(differences: Difference[], options = {}) {
  const { dockerHost, asked } = await standInEngine(...differences, OFFLINE);
  const diagnoses = await diagnose({ dockerHost, ...options });
  return { asked, diagnoses, found: Object.fromEntries(diagnoses.map((one) => [one.id, one])) };
}

const saying = (words: string) => expect.stringContaining(words);
const PROVED = { status: 'ok', tried: true };

describeDocker('the doctor', () => {
  test('proves limits and emulators on an offline engine with no image, and leaves nothing behind', async () => {
    const proxies = { HttpProxy: 'http://ada:hunter2@proxy.invalid', HttpsProxy: 'http://ada:hunter2@proxy.invalid' };
    const behindProxy = { on: /^GET \/info/, answer: (info) => ({ ...info, ...proxies }) };
    const { found, diagnoses, asked } = await examine([NO_IMAGES, behindProxy]);
    const emulated = { ...PROVED, facts: { qemu: expect.stringMatching(/^\d+\.\d+/) } };
    expect(found).toMatchObject({ limits: PROVED, 'emulator-aarch64': emulated, 'emulator-riscv64': emulated });
    expect(found.engine.facts).toMatchObject({
      node: process.versions.node,
      engine: 'docker',
      engine_version: (await new Docker().version()).Version,
      image_store: 'classic',
      rootless: false,
      snap: false,
    });
    expect(JSON.stringify(diagnoses)).not.toMatch(/hunter2|proxy\.invalid/);
    const [tag] = asked.flatMap((line) => /patchcourt\/doctor:\w+/.exec(line) ?? []);
    await expect(new Docker().getImage(tag).inspect()).rejects.toMatchObject({ statusCode: 404 });
  });

  test('sees through a memory limit that is only claimed, and an emulator that crashes', async () => {
    const unlimited = {
      on: /^POST \/containers\/create/,
      request: (options) => ({ ...options, HostConfig: { ...options.HostConfig, Memory: 0, MemorySwap: 0 } }),
    };
    // The resident shell would take its scripts past the stand-in.
    const noResident = {
      ...CRASHING_QEMU,
      request: (exec) =>
        CRASHING_QEMU.request(exec.Cmd.includes('/dev/patchcourt/sh') ? { ...exec, Cmd: ['sh', '-c', 'exit'] } : exec),
    };
    expect((await examine([NO_IMAGES, unlimited, noResident])).found).toMatchObject({
      limits: { status: 'problem', detail: saying('held 128 MiB') },
      'emulator-aarch64': { status: 'warning', detail: saying('8.2.2'), cure: saying('tonistiigi/binfmt') },
    });
  });

  test("with no shell of its own, as on a Mac, fetches Debian's image or says that nothing was tried", async () => {
    const { tag, remove } = importBusybox();
    const pulled = await new Docker().getImage(tag).inspect();
    vi.stubEnv('PATH', '');
    let isPulled = false;
    const debian: Difference = { on: /^GET \/images\/debian/, instead: () => (isPulled ? [200, pulled] : [404, {}]) };
    const registry: Difference = { on: /^POST \/images\/create/, instead: () => ((isPulled = true), [200, {}]) };
    try {
      const untried = { status: 'warning', tried: false, detail: saying('Not tried') };
      expect((await examine([NO_IMAGES, debian])).found).toMatchObject({
        limits: untried,
        'emulator-aarch64': untried,
      });
      const { found } = await examine([NO_IMAGES, debian, registry]);
      expect(found).toMatchObject({ limits: PROVED, 'emulator-aarch64': PROVED });
    } finally {
      vi.unstubAllEnvs();
      remove();
    }
  });

  test('only asks when it is told to start nothing', async () => {
    const { found, asked } = await examine([], { startsNothing: true });
    expect(found).toMatchObject({ limits: { tried: false }, 'emulator-aarch64': { tried: false } });
    expect(asked.filter((line) => !line.startsWith('GET '))).toEqual([]);
  });

  test('names the snap', async () => {
    const { found } = await examine([SNAP]);
    expect(found.engine).toMatchObject({ status: 'problem', cure: saying('snap remove'), facts: { snap: true } });
  });
});

test('an engine that cannot be reached still gives a report, without its password', async () => {
  const diagnoses = await diagnose({ dockerHost: `tcp://ada:hunter2@127.0.0.1:${await freePort()}` });
  expect(diagnoses[0]).toMatchObject({ status: 'problem', facts: { system: process.platform } });
  expect(JSON.stringify(diagnoses)).not.toContain('hunter2');
});

test.each([
  ['at tcp://ada:p@ss/word@host:2376, which', 'at tcp://***@host:2376, which'],
  ['ssh://ada:hunter2@host', 'ssh://***@host'],
  ['https://token@host/', 'https://***@host/'],
  ['address ada:hunter2@host:2375', 'address ada:***@host:2375'],
  ['Get https://host/v2?token=abc&b=c.', 'Get https://host/v2?***.'],
  ['refused long-secret-value', 'refused ***'],
  ['ssh://ada@host:22 kubernetes://admin@cup/cup debian:12@sha256:0a true', null],
])('a report shows %s as %s', (text, shown) => {
  expect(withoutSecrets(text, { MODEL_API_KEY: 'long-secret-value', USE_TOKEN: 'true' })).toBe(shown ?? text);
});
