import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { z } from 'zod';
import { KilledUnexplained, sandboxLost, type StopCause } from '../supervision/container.ts';
import { EXPIRED_STATUS } from '../supervision/supervisor.ts';
import { ask, isPodman, nullIfMissing, type Engine } from './connection/engine.ts';
import { callPodman } from './connection/podman.ts';

const MAX_POLLS = 40;
const POLL_MS = 250;
export const KILLED_STATUS = 137;
// Podman has no status for a container that it killed at its time limit, nor for one whose monitor died.
const NO_STATUS = -1;
// The engine gives 255 to a container that it finds dead on starting; the supervisor exits 0 when its input is cut.
const OUTSIDE_STATUSES = [NO_STATUS, 0, KILLED_STATUS, 255];
const stoppedByUserSchema = z.object({ State: z.object({ StoppedByUser: z.literal(true) }) });
const eventSchema = z.object({ Action: z.string() });

/**
 * The container's kill and out-of-memory events. The time range uses the engine's clock, which may differ from ours.
 */
async function actionsOn(engine: Engine, { Id, State }: Docker.ContainerInspectInfo): Promise<string[]> {
  if (isPodman(engine)) {
    // Podman has no kill event for a container that it stops or removes, and may keep no events at all.
    const found = await ask(engine, 'inspect a container', callPodman(engine.docker, `containers/${Id}/json`)).catch(
      nullIfMissing,
    );
    return found === null || stoppedByUserSchema.safeParse(found).success ? ['kill'] : [];
  }
  const until = (Date.parse(State.FinishedAt) + POLL_MS) / 1000;
  const request = engine.docker.getEvents({ since: 1, until, filters: { container: [Id], event: ['kill', 'oom'] } });
  const lines = (await ask(engine, 'list its events', request.then(text))).split('\n').filter(Boolean);
  return lines.map((line) => eventSchema.parse(JSON.parse(line)).Action);
}

/**
 * Why a supervisor is gone, from the engine's records alone. Code inside cannot send it SIGKILL, so status 137 comes
 * either from the kernel's memory limit or from outside, and the engine should note both.
 */
export async function findStopCause(
  engine: Engine,
  container: Docker.Container,
  isPastLifetime: boolean,
): Promise<StopCause> {
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    const found = await ask(engine, 'inspect a container', container.inspect()).catch(nullIfMissing);
    if (found === null || ['removing', 'dead'].includes(found.State.Status))
      throw sandboxLost('was removed from outside');
    if (found.State.Paused) throw sandboxLost('was paused from outside');
    if (found.State.Status === 'stopping') throw sandboxLost('was stopped from outside');
    if (found.State.Running) {
      await sleep(POLL_MS);
      continue;
    }
    const actions = await actionsOn(engine, found);
    const { ExitCode, OOMKilled } = found.State;
    if (actions.includes('kill')) throw sandboxLost('was stopped from outside');
    if (ExitCode === EXPIRED_STATUS || (ExitCode === NO_STATUS && isPastLifetime)) return 'expired';
    if (!OUTSIDE_STATUSES.includes(ExitCode)) return OOMKilled ? 'out-of-memory' : 'crashed';
    if (ExitCode === KILLED_STATUS && (OOMKilled || actions.includes('oom'))) return 'out-of-memory';
    // These engines read the kill from the cgroup, and miss it if the cgroup is removed first.
    const canMissKill = engine.info.CgroupVersion === '2' || isPodman(engine);
    if (ExitCode === KILLED_STATUS && canMissKill) throw new KilledUnexplained('engine');
    throw sandboxLost('was ended by its engine or its machine');
  }
  throw sandboxLost('lost its connection to the judge');
}
