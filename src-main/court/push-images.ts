import { settleAll } from '../judge/judge-pairs.ts';
import { prepareRuntimes } from '../judge/agents/prepare-runtimes.ts';
import { Session } from '../judge/session.ts';
import type { Architecture } from '../model/architecture.ts';
import { InputError, OrganizerFault } from '../model/errors.ts';
import { pushImage } from '../sandbox/docker/push-image.ts';
import { checkEngineSettings, engineSettings } from '../sandbox/engine-settings.ts';
import { probeImageSource } from '../sandbox/images/debian.ts';
import type { Image, ImageRequest } from '../sandbox/sandbox.ts';
import type { Court } from './court.ts';
import { hashImageRequest, withImages } from './pinned-runner.ts';
import { withSession } from './with-session.ts';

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
  court: Court,
  arch: Architecture,
  probe: string | null,
): Promise<[Image, ImageRequest][]> {
  const { store, runner, signal } = session;
  const roster = await court.roster();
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
  court: Court,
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
    return await withSession(court, { runner: 'docker', signal }, async (session) => {
      const pushed: PushedImage[] = [];
      for (const [image, request] of await makeImages(session, court, arch ?? 'x86_64', probe_image)) {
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
