import { judgeState, OWNER_LABEL, type Labels } from '../ownership.ts';
import { ask, statusOf, type Engine } from './connection/engine.ts';

export const COMPANION_SUFFIX = '-companion';
const OWN_VOLUME_NAME = /^patchcourt-[0-9a-f]{16}-/;

/** False when it is gone already, is going, or is still in use. */
async function removed(engine: Engine, removal: Promise<unknown>): Promise<boolean> {
  try {
    await ask(engine, 'remove what a sandbox left', removal);
    return true;
  } catch (error) {
    if (statusOf(error) === 404 || statusOf(error) === 409) return false;
    throw error;
  }
}

export function removeContainer(engine: Engine, name: string): Promise<boolean> {
  return removed(engine, engine.docker.getContainer(name).remove({ force: true, v: true }));
}

export function removeVolume(engine: Engine, name: string): Promise<boolean> {
  return removed(engine, engine.docker.getVolume(name).remove());
}

/** An engine that stops while it makes a volume can keep the volume without its labels. No judge uses such a volume. */
function isAbandoned({ Name, Labels }: { Name: string; Labels: Labels | null }, owner: string): boolean {
  if (Labels === null || Object.keys(Labels).length === 0) return OWN_VOLUME_NAME.test(Name);
  return Labels[OWNER_LABEL] === owner && judgeState(Labels) !== 'alive';
}

export async function sweepEngine(engine: Engine, owner: string): Promise<number> {
  const filters = { label: [`${OWNER_LABEL}=${owner}`] };
  const containers = await ask(engine, 'list containers', engine.docker.listContainers({ all: true, filters }));
  // A judge on another machine cannot be asked, but its containers exit when it dies.
  const abandoned = containers.filter(({ Labels, State }) => {
    const judge = judgeState(Labels);
    return judge === 'dead' || (judge === 'elsewhere' && State === 'exited');
  });
  // Podman keeps a container as long as a companion shares its network, so the companions go first.
  const removals: boolean[] = [];
  for (const companions of [true, false]) {
    const round = abandoned.filter(({ Names }) => Names.some((name) => name.endsWith(COMPANION_SUFFIX)) === companions);
    removals.push(...(await Promise.all(round.map(({ Id }) => removeContainer(engine, Id)))));
  }
  const { Volumes } = await ask(engine, 'list volumes', engine.docker.listVolumes());
  const unowned = (Volumes ?? []).filter((volume) => isAbandoned(volume, owner));
  await Promise.all(unowned.map(({ Name }) => removeVolume(engine, Name)));
  return removals.filter(Boolean).length;
}
