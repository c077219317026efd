import { hashValue, OrganizerFault } from '../../lib/index.ts';
import type { Failure, Track } from '../../model/index.ts';
import { engineSettings, smallSpec, type Runner } from '../../sandbox/index.ts';
import type { Store } from '../../store/index.ts';
import { runTries, type TryContext } from '../../trial/index.ts';
import type { Agent } from '../entry/check.ts';
import { ImagePin } from './image-pin.ts';
import { prepareRuntime, type ImageTools, type Runtime } from './runtime.ts';

type Tools = ImageTools & TryContext & { runner: Runner };

interface Entrant {
  track: Track;
  team: string;
  agent: Agent;
}

const isFault = (error: unknown, reason: string): error is OrganizerFault =>
  error instanceof OrganizerFault && error.reason === reason;

async function onDocker(store: Store, tools: Tools, { track, team, agent }: Entrant): Promise<Runtime | Failure> {
  if (agent.image === null) return prepareRuntime(tools, track, agent);
  const pin = new ImagePin(store, team, agent);
  let id = pin.find();
  if (id === null) {
    const named = await prepareRuntime(tools, track, agent);
    if ('reason' in named) return named;
    id = pin.keep(named.image.id);
  }
  // Prepare the image by its id even the first time, since `images push` must send it under that id.
  const runtime = await prepareRuntime(tools, track, { ...agent, image: id });
  if (!('reason' in runtime)) return runtime;
  const message = `The image ${agent.image} of ${team} was pinned as ${id}, which is gone. Load it again.`;
  throw new OrganizerFault('image-unavailable', message);
}

/**
 * A cluster tries an image in a pod. An entry's image is blamed only if its pod is lost twice, while a pod of the
 * managed image starts both times.
 */
async function tryInPod(tools: Tools, track: Track, agent: Agent): Promise<Runtime | Failure> {
  const once = async (): Promise<{ found: Runtime | Failure } | { lost: Failure }> => {
    try {
      return { found: await prepareRuntime(tools, track, agent) };
    } catch (error) {
      if (agent.image === null || !isFault(error, 'sandbox-lost')) throw error;
      const control = await prepareRuntime(tools, track, { ...agent, image: null });
      if ('reason' in control) throw error;
      await (await tools.runner.open(smallSpec(control.managed, tools.signal))).close();
      return { lost: { reason: 'broken-image', message: `The agent's image does not work. ${error.message}` } };
    }
  };
  const ended = await runTries(tools, once, {
    inResult: (each) => ('lost' in each ? { cause: 'own-image', failure: each.lost } : null),
  });
  return 'lost' in ended ? ended.lost : ended.found;
}

async function onCluster(store: Store, tools: Tools, { track, team, agent }: Entrant): Promise<Runtime | Failure> {
  if (agent.image === null) return tryInPod(tools, track, agent);
  if (engineSettings.read().kubernetes.registry !== null)
    return tryInPod(tools, track, { ...agent, image: new ImagePin(store, team, agent).find() ?? agent.image });
  // With no registry, the nodes know an image only by its name.
  const runtime = await tryInPod(tools, track, agent);
  if ('reason' in runtime) return runtime;
  const id = new ImagePin(store, team, agent, 'cluster').keep(runtime.image.id);
  if (id === runtime.image.id) return runtime;
  return { reason: 'broken-image', message: `The agent's image ${agent.image} is no longer ${id}, as it first was.` };
}

/**
 * A cluster builds no images. So if an image was never pushed, only the failure that Docker recorded can show that the
 * entry is at fault.
 */
async function prepare(store: Store, tools: Tools, entrant: Entrant): Promise<Runtime | Failure> {
  const { track, team, agent } = entrant;
  const key = hashValue(['agent-runtime-failure', team, agent.files.content, track.agent_image ?? null]);
  const foundByDocker = (): Failure | null => store.cache.find<Failure>(key);
  if (tools.runner.kind === 'host') return prepareRuntime(tools, track, agent);
  if (tools.runner.kind === 'docker') {
    const runtime = await onDocker(store, tools, entrant);
    const failure = 'reason' in runtime ? runtime : null;
    if (failure?.message !== foundByDocker()?.message) store.cache.keep(key, failure);
    return runtime;
  }
  try {
    return await onCluster(store, tools, entrant);
  } catch (error) {
    const failure = isFault(error, 'image-not-pushed') ? foundByDocker() : null;
    if (failure === null) throw error;
    return failure;
  }
}

/** Like `prepareRuntime`, but a team's version keeps the image that its name first stood for, wherever the tag moves. */
export async function preparePinnedRuntime(store: Store, tools: Tools, entrant: Entrant): Promise<Runtime | Failure> {
  const runtime = await prepare(store, tools, entrant);
  const name = entrant.agent.image;
  return 'reason' in runtime || name === null ? runtime : { ...runtime, image: { ...runtime.image, name } };
}
