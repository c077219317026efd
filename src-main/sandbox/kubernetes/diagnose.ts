import { plural } from '../../lib/index.ts';
import { ARCHITECTURES } from '../../model/index.ts';
import type { Diagnosis } from '../diagnosis.ts';
import type { KubernetesSettings } from '../runners/engine-settings.ts';
import { KubernetesRunner, NETWORK_CURE } from './kubernetes-runner.ts';

function architectures({ pools, cluster }: KubernetesRunner): Diagnosis[] {
  return ARCHITECTURES.map((arch) => {
    const common = { id: `nodes-${arch}`, title: `Nodes for ${arch}` };
    const pool = pools.all.find((one) => one.arch === arch);
    if (pool !== undefined) {
      const nodes = pool.nodes === 0 ? 'No node in sight' : plural(pool.nodes, 'node');
      const cure = pool.nodes === 0 ? 'Pods will wait for one, as from an autoscaler.' : null;
      return { ...common, status: cure ? 'warning' : 'ok', detail: `${nodes}; ${plural(pool.slots, 'slot')}.`, cure };
    }
    if (cluster.settings.emulate.includes(arch)) {
      return { ...common, status: 'ok', detail: `None; emulation is allowed on ${pools.main.arch} nodes.`, cure: null };
    }
    const cure = `Add one, or allow emulation with \`patchcourt engines cluster --emulate ${arch}\`.`;
    return { ...common, status: 'warning', detail: `None, so ${arch} cases cannot be judged.`, cure };
  });
}

/** Starts a few small pods of its own, and removes them. */
export async function diagnoseCluster(settings: KubernetesSettings): Promise<Diagnosis[]> {
  const runner = await KubernetesRunner.connect(settings, 'doctor');
  try {
    await runner.sweep();
    const flaw = await runner.probeNetwork();
    const network = { id: 'network-policy', title: 'Network policy' };
    return [
      { id: 'cluster', title: 'Cluster', status: 'ok', detail: `${runner.cluster.name} answers.`, cure: null },
      ...architectures(runner),
      flaw === null
        ? { ...network, status: 'ok', detail: 'A sandbox could neither reach a pod nor be reached.', cure: null }
        : { ...network, status: 'problem', detail: flaw, cure: NETWORK_CURE },
    ];
  } finally {
    await runner.close();
  }
}
