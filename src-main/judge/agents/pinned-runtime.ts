import type { Agent } from '../../agent/check.ts';
import { prepareRuntime, type ImageTools, type Runtime } from '../../agent/runtime.ts';
import { OrganizerFault } from '../../model/errors.ts';
import type { Failure } from '../../model/facts.ts';
import { hashValue } from '../../model/hash.ts';
import type { Track } from '../../model/settings/competition.ts';
import type { Store } from '../../store/store.ts';

/** Like `prepareRuntime`, but a team's version keeps the image that its name first stood for, wherever the tag moves. */
export async function preparePinnedRuntime(
  { cache }: Store,
  tools: ImageTools,
  { track, team, agent }: { track: Track; team: string; agent: Agent },
): Promise<Runtime | Failure> {
  if (agent.image === null) return prepareRuntime(tools, track, agent);
  const key = hashValue(['agent-image', team, agent.files.content]);
  const pinned = cache.find<string>(key);
  const runtime = await prepareRuntime(tools, track, { ...agent, image: pinned ?? agent.image });
  if ('reason' in runtime) {
    if (pinned === null) return runtime;
    const message = `The image ${agent.image} of ${team} was pinned as ${pinned}, which is gone. Load it again.`;
    throw new OrganizerFault('image-unavailable', message);
  }
  if (runtime.image.id.startsWith('sha256:')) cache.keep(key, runtime.image.id);
  return { ...runtime, image: { ...runtime.image, name: agent.image } };
}
