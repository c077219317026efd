import { expect, onTestFinished, test, vi } from 'vitest';
import { preparePinnedRuntime } from '../../../src-main/agent/runtime/pinned-runtime.ts';
import { OrganizerFault } from '../../../src-main/lib/errors.ts';
import { engineSettings, engineSettingsSchema } from '../../../src-main/sandbox/runners/engine-settings.ts';
import { competitionOf } from '../../support/competitions/competitions.ts';

// The runners here are stand-ins that only answer for images. Each case of an agent asks anew.

const MANAGED = 'managed';
const fail = (reason: string) => {
  throw new OrganizerFault(reason, `It is ${reason}.`);
};

function setUp(registry: string | null) {
  const settings = vi.spyOn(engineSettings, 'read');
  settings.mockReturnValue(engineSettingsSchema.parse({ kubernetes: { registry } }));
  onTestFinished(() => settings.mockRestore());
  const { store, blobs } = competitionOf({});
  const agent = { image: 'team/agent', files: { content: 'files' }, requirements: [] };
  const entrant = { track: { agent_image: MANAGED }, team: 'a', agent };
  /** The id of the agent's image, or whose fault it is that there is none. */
  return (kind: string, idOf: (name: string) => string, open = async () => ({ close: async () => undefined })) => {
    const prepareImage = async ({ source: { name } }) => ({ name, id: name === MANAGED ? name : idOf(name) });
    const { signal } = new AbortController();
    return preparePinnedRuntime(store, { blobs, signal, runner: { kind, prepareImage, open } }, entrant).then(
      (runtime) => runtime.reason ?? runtime.image.id,
      (fault) => `organizer-fault ${fault.reason}`,
    );
  };
}

test('a cluster finds what one push sent, for every case, and leaves Docker its pin', async () => {
  const on = setUp('registry.example.org/cup');
  const pushed = new Set<string>();
  await on('docker', (name) => (pushed.add(name), 'sha256:config'));
  const pull = (name) => (pushed.has(name) ? 'sha256:manifest' : fail('image-not-pushed'));
  expect([await on('kubernetes', pull), await on('kubernetes', pull)]).toEqual(['sha256:manifest', 'sha256:manifest']);
  expect(await on('docker', (name) => name)).toBe('sha256:config');
  expect(await on('kubernetes', () => fail('image-unavailable'))).toBe('broken-image');
});

test("an image that was not pushed is the entry's failure only while Docker cannot have it", async () => {
  const on = setUp('registry.example.org/cup');
  const unpushed = () => on('kubernetes', () => fail('image-not-pushed'));
  expect(await unpushed()).toBe('organizer-fault image-not-pushed');
  await on('docker', () => fail('image-unavailable'));
  expect(await unpushed()).toBe('broken-image');
  await on('docker', () => 'sha256:config');
  expect(await unpushed()).toBe('organizer-fault image-not-pushed');
});

test('with no registry, an image is asked for by name and must stay the same', async () => {
  const on = setUp(null);
  const naming = (id) => on('kubernetes', (name) => (name === 'team/agent' ? id : fail('image-unavailable')));
  expect([await naming('sha256:1'), await naming('sha256:1'), await naming('sha256:2')]).toEqual([
    'sha256:1',
    'sha256:1',
    'broken-image',
  ]);
});

test('an image that loses its pods is blamed only if the managed one keeps its own', async () => {
  const on = setUp(null);
  const lose = () => fail('sandbox-lost');
  expect([await on('kubernetes', lose), await on('kubernetes', lose, lose)]).toEqual([
    'broken-image',
    'organizer-fault sandbox-lost',
  ]);
});
