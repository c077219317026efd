import { VersionApi } from '@kubernetes/client-node';
import { plural } from '../../lib/index.ts';
import { ARCHITECTURES } from '../../model/index.ts';
import { ok, problem, problemOf, type Diagnosis, type Finding } from '../doctor/diagnosis.ts';
import { proveLimits } from '../doctor/proofs.ts';
import type { KubernetesSettings } from '../runners/engine-settings.ts';
import { ask } from './cluster.ts';
import { KubernetesRunner, NETWORK_CURE } from './kubernetes-runner.ts';
import { probeSource } from './network-probe.ts';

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
      const detail = `None; emulation is allowed on ${pools.main.arch} nodes, and was not tried.`;
      return { ...common, ...ok(detail), tried: false };
    }
    const cure = `Add one, or allow emulation with \`patchcourt engines cluster --emulate ${arch}\`.`;
    return { ...common, status: 'warning', detail: `None, so ${arch} cases cannot be judged.`, cure };
  });
}

const UNTRIED: Finding = { status: 'warning', detail: 'Only a pod can show this.', cure: null, tried: false };

async function tryNetwork(runner: KubernetesRunner): Promise<Finding> {
  await runner.sweep();
  const flaw = await runner.probeNetwork();
  if (flaw !== null) return problem(flaw, NETWORK_CURE);
  return { ...ok('A sandbox could neither reach a pod nor be reached.'), tried: true };
}

async function tryLimits(runner: KubernetesRunner): Promise<Finding> {
  const { cluster, images, pools } = runner;
  const wanted = { source: probeSource(cluster, pools.main), arch: pools.main.arch };
  const image = await images.prepare({ ...wanted, signal: new AbortController().signal, onProgress: () => undefined });
  return proveLimits(runner, image);
}

/** Unless `startsNothing`, starts a few small pods of its own, and removes them. */
export async function diagnoseCluster(settings: KubernetesSettings, startsNothing: boolean): Promise<Diagnosis[]> {
  const runner = await KubernetesRunner.connect(settings, 'doctor');
  const { cluster } = runner;
  try {
    const request = cluster.config.makeApiClient(VersionApi).getCode();
    const version = await ask(cluster, 'tell its version', request).catch(() => null);
    const facts = { engine: 'kubernetes', engine_version: version?.gitVersion ?? null };
    return [
      { id: 'cluster', title: 'Cluster', ...ok(`${cluster.name} answers.`), facts },
      ...architectures(runner),
      { id: 'network-policy', title: 'Network policy', ...(startsNothing ? UNTRIED : await tryNetwork(runner)) },
      { id: 'limits', title: 'Limits', ...(startsNothing ? UNTRIED : await tryLimits(runner).catch(problemOf)) },
    ];
  } finally {
    await runner.close();
  }
}
