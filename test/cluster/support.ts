import { randomUUID } from 'node:crypto';
import { CoreV1Api, KubeConfig } from '@kubernetes/client-node';
import { OWNER_LABEL } from '../../src-main/sandbox/ownership.ts';
import { engineSettingsSchema, type KubernetesSettings } from '../../src-main/sandbox/runners/engine-settings.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';

const adminFile = process.env.PATCHCOURT_TEST_KUBECONFIG;
if (adminFile === undefined) throw new Error("These tests use only the rig's cluster: npm run test:cluster");
const config = new KubeConfig();
config.loadFromFile(adminFile);

/** With every right, unlike the runner. */
export const admin = config.makeApiClient(CoreV1Api);
export const namespace = 'patchcourt';
export const newOwner = () => `test-${randomUUID()}`;

export function clusterSettings(changes: Partial<KubernetesSettings> = {}) {
  return engineSettingsSchema.parse({ kubernetes: { emulate: ['aarch64', 'riscv64'], ...changes } });
}

export function openCluster(owner = newOwner(), changes: Partial<KubernetesSettings> = {}) {
  return openRunner('kubernetes', { owner, settings: clusterSettings(changes), allowUnenforcedNetwork: true });
}

/** Those that are not being deleted. */
export async function podsOf(owner?: string) {
  const { items } = await admin.listNamespacedPod({ namespace, labelSelector: owner && `${OWNER_LABEL}=${owner}` });
  return items.filter(({ metadata }) => !metadata.deletionTimestamp);
}
