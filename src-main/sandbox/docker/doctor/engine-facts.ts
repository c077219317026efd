import { z } from 'zod';
import type { Facts } from '../../doctor/diagnosis.ts';
import { ask, type Engine } from '../connection/engine.ts';
import { isSnap, securityFeatures } from '../connection/snap.ts';

const versionSchema = z.object({
  ApiVersion: z.string(),
  Components: z.array(z.object({ Name: z.string(), Version: z.string() })).nullish(),
});

/** Each fact is picked by name. The engine's whole description also holds its proxies, with their passwords. */
export async function engineFacts(engine: Engine): Promise<Facts> {
  const { info } = engine;
  const version = versionSchema.safeParse(
    await ask(engine, 'tell its version', engine.docker.version()).catch(() => null),
  ).data;
  const components = version?.Components?.map(({ Name, Version }) => `${Name} ${Version.split('\n')[0]}`).join(', ');
  const security = securityFeatures(engine);
  return {
    engine: components?.includes('Podman') ? 'podman' : 'docker',
    engine_version: info.ServerVersion,
    engine_api: version?.ApiVersion ?? null,
    engine_components: components ?? null,
    engine_system: info.OperatingSystem || null,
    engine_kernel: info.KernelVersion || null,
    engine_arch: engine.arch,
    engine_cpus: info.NCPU,
    engine_memory_bytes: info.MemTotal,
    image_store: engine.hasContainerdStore ? 'containerd' : 'classic',
    storage_driver: info.Driver || null,
    cgroup_version: info.CgroupVersion,
    cgroup_driver: info.CgroupDriver || null,
    security: security.join(', '),
    rootless: security.includes('rootless'),
    snap: isSnap(engine),
  };
}
