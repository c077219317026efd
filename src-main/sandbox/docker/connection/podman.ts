import type Docker from 'dockerode';
import { z } from 'zod';

const OLDEST_VERSION = 4;

const hostSchema = z.object({
  host: z.object({
    cgroupManager: z.string(),
    cgroupVersion: z.string(),
    cgroupControllers: z.array(z.string()).nullable(),
    security: z.object({ rootless: z.boolean() }),
  }),
});

/** Why nothing can be judged on this Podman, and the cure. It completes "The engine is ...". */
export function podmanFlaw(info: Record<'ServerVersion' | 'CgroupVersion' | 'DefaultRuntime', string>): string | null {
  if (parseInt(info.ServerVersion, 10) < OLDEST_VERSION)
    return `Podman ${info.ServerVersion}, which is too old. Install Podman 5.`;
  if (info.CgroupVersion !== '1' || !info.DefaultRuntime.endsWith('crun')) return null;
  const cure = 'Use cgroup v2, or set runtime = "runc" under [engine] in containers.conf.';
  return `Podman with crun on cgroup v1, where code can write to /sys/fs/cgroup and forge its measurements. ${cure}`;
}

/** Calls Podman's own API, which has what its Docker API leaves out. */
export function callPodman(docker: Docker, path: string, body?: object): Promise<unknown> {
  const request = body === undefined ? { method: 'GET' } : { method: 'POST', options: { _query: {}, _body: body } };
  return new Promise((resolve, reject) => {
    const statusCodes = { 200: true, 201: true };
    docker.modem.dial({ ...request, path: `/v4.0.0/libpod/${path}?`, statusCodes }, (error, answer) =>
      error ? reject(error) : resolve(answer),
    );
  });
}

/** Which limits hold, in Docker's words. Podman's Docker API denies some that hold under cgroup v2, and ignores delegation. */
export async function podmanLimits(docker: Docker): Promise<Record<string, boolean>> {
  const { cgroupManager, cgroupVersion, cgroupControllers, security } = hostSchema.parse(
    await callPodman(docker, 'info'),
  ).host;
  // Without systemd, a rootless container gets no cgroup of its own.
  const usable = security.rootless && cgroupManager !== 'systemd' ? [] : (cgroupControllers ?? []);
  return {
    MemoryLimit: usable.includes('memory'),
    ...(cgroupVersion === 'v2' && { SwapLimit: usable.includes('memory') }),
    CpuCfsQuota: usable.includes('cpu'),
    PidsLimit: usable.includes('pids'),
  };
}
