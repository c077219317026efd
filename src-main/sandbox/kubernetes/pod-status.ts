import type { V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import { OrganizerFault } from '../../lib/index.ts';
import { ImageSupplyFault, saysNoSuchImage } from '../images/pull-failure.ts';
import type { Role } from '../supervision/confinement.ts';
import { KilledUnexplained, sandboxLost, type StopCause } from '../supervision/container.ts';
import { EXPIRED_STATUS } from '../supervision/supervisor.ts';

const KILLED_STATUS = 137;
// A supervisor exits 0 when its input is cut, and a runtime gives 255 to a container that it finds dead.
const OUTSIDE_STATUSES = [0, KILLED_STATUS, 255];
// The kubelet's messages for a pod that passed its own storage limit. Other evictions mean that the node ran short.
const OWN_STORAGE_LIMIT =
  /^(Usage of EmptyDir volume .* exceeds the limit|Pod ephemeral local storage usage exceeds|Container \S+ exceeded its local ephemeral storage limit)/;
const PULL_FAILURES = ['ErrImagePull', 'ImagePullBackOff', 'ErrImageNeverPull', 'InvalidImageName'];
const START_FAILURES = ['CreateContainerConfigError', 'CreateContainerError'];

export function statusOfContainer(pod: V1Pod, role: Role): V1ContainerStatus | undefined {
  return pod.status?.containerStatuses?.find(({ name }) => name === role);
}

/** Throws if the pod was deleted or evicted from outside. Null if the pod as a whole has not been stopped. */
export function stopCauseOfPod(pod: V1Pod | null): StopCause | null {
  if (pod === null) throw sandboxLost('had its pod deleted');
  const { reason, message = '', conditions = [] } = pod.status ?? {};
  if (reason === 'Evicted' && OWN_STORAGE_LIMIT.test(message)) return 'out-of-disk';
  if (reason === 'DeadlineExceeded') return 'expired';
  const disruption = conditions.find(({ type, status }) => type === 'DisruptionTarget' && status === 'True');
  if (reason || disruption) throw sandboxLost(`was evicted (${(message || disruption?.message || reason)?.trim()})`);
  if (pod.metadata?.deletionTimestamp) throw sandboxLost('had its pod deleted');
  return null;
}

/**
 * Why a container stopped, from the cluster's records alone, or null while they do not say. Status 137 alone decides
 * nothing, since code inside cannot send the supervisor SIGKILL. Nor does `OOMKilled` alone, which the runtime reports
 * if any process in the container was ever killed for memory.
 */
export function stopCauseOfContainer(pod: V1Pod | null, role: Role): StopCause | null {
  const whole = stopCauseOfPod(pod);
  const ended = pod && statusOfContainer(pod, role)?.state?.terminated;
  if (whole !== null || !ended) return whole;
  const hadKills = ended.reason === 'OOMKilled';
  if (ended.exitCode === EXPIRED_STATUS) return 'expired';
  if (!OUTSIDE_STATUSES.includes(ended.exitCode)) return hadKills ? 'out-of-memory' : 'crashed';
  if (ended.exitCode === KILLED_STATUS) return hadKills ? 'out-of-memory' : null;
  throw sandboxLost(ended.exitCode === 0 ? 'lost its connection to the judge' : 'was ended by its node');
}

/**
 * For an end that the records never explained. In a pod the code has the supervisor's user and group, so it can lower
 * the supervisor's resource limits until the kernel kills it; and a runtime may miss a kill for memory.
 */
export function unexplainedStop(pod: V1Pod | null, role: Role): OrganizerFault {
  const ended = pod && statusOfContainer(pod, role)?.state?.terminated;
  return role === 'main' && ended?.exitCode === KILLED_STATUS && ended.reason === 'Error'
    ? new KilledUnexplained()
    : sandboxLost('was killed from outside, or lost its connection to the judge');
}

/** The scheduler's reason, for a pod that has no node. */
export function whyUnscheduled({ spec, status }: V1Pod): string | null {
  if (spec?.nodeName) return null;
  return status?.conditions?.find(({ type }) => type === 'PodScheduled')?.message ?? 'no scheduler has looked at it';
}

export function throwIfUnstartable({ spec, status }: V1Pod): void {
  for (const { name, image, state } of status?.containerStatuses ?? []) {
    const { reason = '', message = reason } = state?.waiting ?? {};
    if (START_FAILURES.includes(reason)) {
      throw new OrganizerFault('engine-error', `The cluster cannot start a container of ${image}: ${message}.`);
    }
    if (!PULL_FAILURES.includes(reason)) continue;
    const cure =
      'Run `patchcourt images push`. If no registry is set, first use `patchcourt engines cluster --registry`.';
    // Only a name that the cluster pulls as it was given can be wrong through its author's fault.
    const isPulledAsNamed = spec?.containers.every(
      (one) => one.imagePullPolicy === 'IfNotPresent' && !one.image?.includes('patchcourt/'),
    );
    const cause = `The cluster cannot pull ${image}: ${message}. ${cure}`;
    if (!isPulledAsNamed) throw new OrganizerFault('image-not-pushed', cause);
    const isMissing = reason === 'InvalidImageName' || saysNoSuchImage(message);
    throw isMissing && name === 'main' ? new OrganizerFault('image-unavailable', cause) : new ImageSupplyFault(cause);
  }
}
