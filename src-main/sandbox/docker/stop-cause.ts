import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { z } from 'zod';
import { sandboxLost, type StopCause } from '../supervision/container.ts';
import { EXPIRED_STATUS } from '../supervision/supervisor.ts';
import { ask, nullIfMissing, type Engine } from './connection/engine.ts';

const MAX_POLLS = 40;
const POLL_MS = 250;
// The engine gives 255 to a container that it finds dead on starting; the supervisor exits 0 when its input is cut.
const OUTSIDE_STATUSES = [0, 137, 255];
const eventSchema = z.object({ Action: z.string() });

/**
 * The container's kill and out-of-memory events. The time range uses the engine's clock, which may differ from ours.
 */
async function actionsOn(engine: Engine, { Id, State }: Docker.ContainerInspectInfo): Promise<string[]> {
  const until = (Date.parse(State.FinishedAt) + POLL_MS) / 1000;
  const request = engine.docker.getEvents({ since: 1, until, filters: { container: [Id], event: ['kill', 'oom'] } });
  const lines = (await ask(engine, 'list its events', request.then(text))).split('\n').filter(Boolean);
  return lines.map((line) => eventSchema.parse(JSON.parse(line)).Action);
}

/**
 * Why a supervisor is gone, from the engine's records alone. Code inside cannot send it SIGKILL, so status 137 comes
 * either from the kernel's memory limit or from outside, and the engine notes both.
 */
export async function findStopCause(engine: Engine, container: Docker.Container): Promise<StopCause> {
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    const found = await ask(engine, 'inspect a container', container.inspect()).catch(nullIfMissing);
    if (found === null || ['removing', 'dead'].includes(found.State.Status))
      throw sandboxLost('was removed from outside');
    if (found.State.Paused) throw sandboxLost('was paused from outside');
    if (found.State.Running) {
      await sleep(POLL_MS);
      continue;
    }
    const actions = await actionsOn(engine, found);
    const { ExitCode, OOMKilled } = found.State;
    if (actions.includes('kill')) throw sandboxLost('was stopped from outside');
    if (ExitCode === EXPIRED_STATUS) return 'expired';
    if (!OUTSIDE_STATUSES.includes(ExitCode)) return OOMKilled ? 'out-of-memory' : 'crashed';
    if (ExitCode === 137 && (OOMKilled || actions.includes('oom'))) return 'out-of-memory';
    throw sandboxLost('was ended by its engine or its machine');
  }
  throw sandboxLost('lost its connection to the judge');
}
