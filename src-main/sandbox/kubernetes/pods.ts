import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Pod } from '@kubernetes/client-node';
import { Background, LONGEST_TIMER_MS, messageOf, OrganizerFault } from '../../lib/index.ts';
import { DiskWatch } from '../disk/disk-watch.ts';
import { judgeState, OWNER_LABEL } from '../ownership.ts';
import type { Sandbox } from '../sandbox.ts';
import { processesOf } from '../supervision/confinement.ts';
import { sandboxLost } from '../supervision/container.ts';
import type { SupervisedContainer } from '../supervision/supervised-container.ts';
import { SupervisedSandbox } from '../supervision/supervised-sandbox.ts';
import { ask, nullIfMissing, statusOf, type Cluster } from './cluster.ts';
import { readPod, superviseContainer } from './pod-container.ts';
import { podManifest, type PodPlan } from './pod-manifest.ts';
import { stopCauseOfPod, throwIfUnstartable, whyUnscheduled } from './pod-status.ts';
import { ProcessWatch } from './process-watch.ts';

const FIRST_POLL_MS = 200;
const SLOWEST_POLL_MS = 5000;
const NO_CPU_FREE = new Error('No node has a CPU free.');

export interface OpenPod {
  sandbox: Sandbox;
  /** As it was when it started. */
  pod: V1Pod;
}

/** One judge's pods. */
export class Pods {
  readonly cluster: Cluster;
  private readonly owner: string;
  private readonly open = new Map<Sandbox, PodPlan>();
  private readonly background = new Background();

  constructor(cluster: Cluster, owner: string) {
    this.cluster = cluster;
    this.owner = owner;
  }

  start(wanted: Omit<PodPlan, 'name' | 'owner'>): Promise<OpenPod> {
    const attempt = (isSqueezedIn: boolean): Promise<OpenPod> =>
      this.bringUp({
        ...wanted,
        isSqueezedIn,
        owner: this.owner,
        name: `patchcourt-${randomBytes(8).toString('hex')}`,
      });
    const starting = attempt(false).catch((error: unknown) => {
      if (error === NO_CPU_FREE) return attempt(true);
      throw error;
    });
    this.background.add(starting);
    return starting;
  }

  /** A judge on another machine cannot be asked, but its pods end when it dies. */
  async sweep(): Promise<number> {
    const { core, namespace } = this.cluster;
    const request = core.listNamespacedPod({ namespace, labelSelector: `${OWNER_LABEL}=${this.owner}` });
    const abandoned = (await ask(this.cluster, 'list pods', request)).items.filter(({ metadata, status }) => {
      const judge = judgeState(metadata?.annotations ?? {});
      const hasEnded = status?.phase === 'Succeeded' || status?.phase === 'Failed';
      return !metadata?.deletionTimestamp && (judge === 'dead' || (judge === 'elsewhere' && hasEnded));
    });
    for (const { metadata } of abandoned) if (metadata?.name) await this.remove(metadata.name);
    return abandoned.length;
  }

  async close(): Promise<void> {
    await Promise.all([...this.open.keys()].map((sandbox) => sandbox.close()));
    await this.background.finish();
  }

  private async bringUp(plan: PodPlan): Promise<OpenPod> {
    const { spec, name } = plan;
    const address = { cluster: this.cluster, name };
    let main: SupervisedContainer | null = null;
    try {
      const pod = await this.place(plan);
      const first = (main = await superviseContainer(address, 'main', spec.image));
      const companion = spec.companion ? await superviseContainer(address, 'companion', spec.companion) : null;
      const expire = (): void => void first.order('expire').catch(() => undefined);
      const lifetime = setTimeout(expire, Math.min(spec.lifetimeSeconds * 1000, LONGEST_TIMER_MS));
      const supervised = new SupervisedSandbox(spec, first, companion, () => {
        clearTimeout(lifetime);
        this.open.delete(sandbox);
        this.background.add(this.remove(name));
      });
      const sandbox: Sandbox = new ProcessWatch(supervised, first, processesOf(spec, 'main', spec.image.emulated));
      this.open.set(sandbox, plan);
      if (spec.signal.aborted) await sandbox.close();
      spec.signal.throwIfAborted();
      return { sandbox: await DiskWatch.around(sandbox, spec.disk), pod };
    } catch (error) {
      main?.hangUp();
      this.background.add(this.remove(name));
      spec.signal.throwIfAborted();
      throw error;
    }
  }

  private async remove(name: string): Promise<void> {
    const request = this.cluster.core.deleteNamespacedPod({ namespace: this.cluster.namespace, name });
    await ask(this.cluster, 'delete a pod', request).catch(nullIfMissing);
  }

  /** Null once it is created, and otherwise why it must wait. */
  private async create(plan: PodPlan): Promise<string | null> {
    const { core, namespace, settings } = this.cluster;
    try {
      await ask(
        this.cluster,
        'create a pod',
        core.createNamespacedPod({ namespace, body: podManifest(plan, settings) }),
      );
      return null;
    } catch (error) {
      // A conflict is over the quota's count, when many pods are created at once.
      if ([409, 429].includes(statusOf(error) ?? 0) || /exceeded quota/.test(messageOf(error))) return messageOf(error);
      throw error;
    }
  }

  /** Waits until the pod's containers have started. Time spent queueing behind this judge's other pods has no limit. */
  private async place(plan: PodPlan): Promise<V1Pod> {
    const { signal, onWait, borrowsCpus } = plan.spec;
    let [isCreated, stuckSinceMs] = [false, performance.now()];
    for (let pollMs = FIRST_POLL_MS; ; pollMs = Math.min(pollMs * 1.1, SLOWEST_POLL_MS)) {
      signal.throwIfAborted();
      let obstacle: string | null = isCreated ? null : await this.create(plan);
      isCreated = obstacle === null;
      await sleep(pollMs, undefined, { signal });
      const pod = isCreated ? await readPod({ cluster: this.cluster, name: plan.name }) : null;
      if (isCreated && stopCauseOfPod(pod) !== null) throw sandboxLost('had not started by its deadline');
      if (pod !== null) {
        throwIfUnstartable(pod);
        if (pod.status?.containerStatuses?.every(({ state }) => state?.running ?? state?.terminated)) {
          onWait?.('');
          return pod;
        }
        obstacle = whyUnscheduled(pod);
      }
      if (borrowsCpus && !plan.isSqueezedIn && obstacle?.includes('Insufficient cpu')) throw NO_CPU_FREE;
      onWait?.(obstacle === null ? 'Starting its pod' : `Waiting for the cluster: ${obstacle}`);
      if (obstacle === null || this.isBehindOthers(plan)) stuckSinceMs = performance.now();
      else if (performance.now() - stuckSinceMs > this.cluster.settings.schedule_seconds * 1000) {
        const cure = "Add room, or lower the case's limits.";
        throw new OrganizerFault('unschedulable', `A pod cannot be scheduled: ${obstacle.replace(/\.$/, '')}. ${cure}`);
      }
    }
  }

  private isBehindOthers({ nodeArch }: PodPlan): boolean {
    return [...this.open.values()].some((other) => other.nodeArch === nodeArch);
  }
}
