import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Pod } from '@kubernetes/client-node';
import { OrganizerFault, within } from '../../lib/index.ts';
import type { Image } from '../sandbox.ts';
import type { Role } from '../supervision/confinement.ts';
import {
  sandboxLost,
  type Command,
  type CommandLine,
  type Container,
  type StopCause,
} from '../supervision/container.ts';
import { DEFINE_NEWLINE, exportsOf, quote } from '../supervision/one-line.ts';
import { cannotRun, ORDER_SECONDS, SupervisedContainer } from '../supervision/supervised-container.ts';
import { Supervisor } from '../supervision/supervisor.ts';
import { ask, nullIfMissing, type Cluster } from './cluster.ts';
import { PodChannel } from './pod-channel.ts';
import { stopCauseOfContainer, stopCauseOfPod, unexplainedStop, statusOfContainer } from './pod-status.ts';
import launch from './scripts/launch.sh?raw';
import { shellScript } from '../shell-script.ts';

const POLL_MS = 500;
const LOG_BYTES = 2000;
const LAUNCHER = shellScript(DEFINE_NEWLINE, launch);

export interface PodAddress {
  cluster: Cluster;
  name: string;
}

export function readPod({ cluster, name }: PodAddress): Promise<V1Pod | null> {
  const request = cluster.core.readNamespacedPod({ namespace: cluster.namespace, name });
  return ask(cluster, 'show a pod', request).catch(nullIfMissing);
}

function readLog({ cluster, name }: PodAddress, container: Role): Promise<string> {
  const request = cluster.core.readNamespacedPodLog({
    namespace: cluster.namespace,
    name,
    container,
    limitBytes: LOG_BYTES,
  });
  return ask(cluster, "show a pod's log", request);
}

class PodContainer implements Container {
  readonly needsInputRead = true;
  readonly hasOuterLimit = true;
  private readonly pod: PodAddress;
  private readonly role: Role;
  private readonly attachment: PodChannel;

  constructor(pod: PodAddress, role: Role, attachment: PodChannel) {
    this.pod = pod;
    this.role = role;
    this.attachment = attachment;
  }

  async start({ argv, env, hasInput }: CommandLine): Promise<Command> {
    const query = [['container', this.role], ...['sh', '-c', LAUNCHER].map((word) => ['command', word])];
    const channel = await PodChannel.open(this.pod.cluster, this.pod.name, 'exec', query);
    await channel.skipGreeting(ORDER_SECONDS);
    channel.input.write(`${exportsOf(env)}exec ${argv.map(quote).join(' ')}${hasInput ? '' : ' </dev/null'}\n`);
    return channel;
  }

  async findStopCause(): Promise<StopCause> {
    let pod: V1Pod | null = null;
    // The kubelet reports a container's exit some seconds late, and the cause of an eviction later still.
    for (
      const deadline = performance.now() + ORDER_SECONDS * 1000;
      performance.now() < deadline;
      await sleep(POLL_MS)
    ) {
      pod = await readPod(this.pod);
      const stopCause = stopCauseOfContainer(pod, this.role);
      if (stopCause !== null) return stopCause;
    }
    throw unexplainedStop(pod, this.role);
  }

  /**
   * The code inside is blamed for a silent supervisor only if our connection and the node (which serves the log) both
   * answer.
   */
  async stopUnresponsive(): Promise<StopCause> {
    const isReachable =
      (await this.attachment.isConnected()) && (await readLog(this.pod, this.role).catch(() => null)) !== null;
    const stopCause = stopCauseOfContainer(await readPod(this.pod), this.role);
    if (stopCause === null && !isReachable) throw sandboxLost('lost its connection to the judge');
    return stopCause ?? 'crashed';
  }
}

/** For a container that ended before any code was given to it. */
async function findStartFault(pod: PodAddress, role: Role, image: Image): Promise<OrganizerFault | null> {
  const found = await readPod(pod);
  stopCauseOfPod(found);
  const ended = found && statusOfContainer(found, role)?.state?.terminated;
  if (!ended || ended.exitCode === 0) return null;
  return cannotRun(image, ended.message || (await readLog(pod, role)) || `${ended.reason}, status ${ended.exitCode}`);
}

export async function superviseContainer(pod: PodAddress, role: Role, image: Image): Promise<SupervisedContainer> {
  let failure: unknown = sandboxLost('ended as it started');
  try {
    const attachment = await PodChannel.open(pod.cluster, pod.name, 'attach', [['container', role]]);
    const supervisor = new Supervisor(attachment);
    if (Array.isArray(await within(ORDER_SECONDS, supervisor.order('hello')))) {
      return new SupervisedContainer(new PodContainer(pod, role, attachment), supervisor);
    }
    supervisor.hangUp();
  } catch (error) {
    failure = error;
  }
  for (let poll = 0; poll < 10; poll++, await sleep(POLL_MS)) {
    const fault = await findStartFault(pod, role, image);
    if (fault !== null) throw fault;
  }
  throw failure;
}
