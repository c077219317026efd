import { hashImageRequest, withImages, withSession, type Competition } from '../../competition/index.ts';
import { prepareRuntimes, Session } from '../../judge/index.ts';
import { InputError, OrganizerFault, settleAll } from '../../lib/index.ts';
import type { Architecture } from '../../model/index.ts';
import {
  checkEngineSettings,
  engineSettings,
  probeImageSource,
  pushImage,
  type Image,
  type ImageRequest,
} from '../../sandbox/index.ts';

export interface PushRequest {
  /** In place of the cluster's, in the user's settings. */
  registry?: string;
  signal: AbortSignal;
  onPushing: (image: string) => void;
}

export interface PushedImage {
  image: string;
  arch: Architecture;
  /** In the registry. */
  name: string;
}

/** Makes, with Docker, every image that the cases, the agents and the network probe need. */
async function makeImages(
  session: Session,
  competition: Competition,
  arch: Architecture,
  probe: string | null,
): Promise<[Image, ImageRequest][]> {
  const { store, runner, signal } = session;
  const roster = await competition.roster();
  const made = new Map<string, [Image, ImageRequest]>();
  const recording = withImages(runner, async (asked) => {
    const request = { ...asked, arch: asked.arch ?? arch };
    const image = await runner.prepareImage(request);
    made.set(hashImageRequest(request), [image, request]);
    return image;
  });
  const recorded = new Session({ store, runner: recording, rules: roster.rules, signal });
  const ofCases = roster.rules.tracks.flatMap((track) =>
    roster.cases
      .filter(({ settings }) => settings.track === track.id)
      .map((version) => recorded.prepare(version, track)),
  );
  await settleAll(ofCases);
  await prepareRuntimes(recorded, roster);
  const source = probeImageSource(probe);
  await recording.prepareImage({ source, arch, blobs: store.blobs, signal, onProgress: () => undefined });
  return [...made.values()];
}

export async function pushImages(
  competition: Competition,
  { registry: named, signal, onPushing }: PushRequest,
): Promise<PushedImage[]> {
  const settings = engineSettings.read();
  const { registry, arch, probe_image } = checkEngineSettings({
    kubernetes: { ...settings.kubernetes, ...(named !== undefined && { registry: named }) },
  }).kubernetes;
  if (registry === null) {
    throw new InputError('No registry is set.', 'Set one with `patchcourt engines cluster --registry PREFIX`.');
  }
  try {
    return await withSession(competition, { runner: 'docker', signal }, async (session) => {
      const pushed: PushedImage[] = [];
      for (const [image, request] of await makeImages(session, competition, arch ?? 'x86_64', probe_image)) {
        onPushing(image.name);
        pushed.push({ image: image.name, arch: image.arch, name: await pushImage(settings, registry, image, request) });
      }
      return pushed;
    });
  } catch (error) {
    if (signal.aborted) throw new InputError('The push was stopped.', 'Run it again to send the rest.');
    throw error instanceof OrganizerFault ? new InputError(error.message, '') : error;
  }
}
