import type Docker from 'dockerode';
import { podmanMounts } from './mounts.ts';

// Podman's Docker API drops the options of volumes and the count of GPUs without a word, adds writable folders of no
// fixed size to a read-only container, and runs a health check at once or, with no systemd, never. So a container is
// created through Podman's own API, from the options that Docker would get. All else goes through the Docker API.

const CPU_PERIOD_MICROSECONDS = 100_000;
const PRIVATE = { nsmode: 'private' };

/** What Docker does unasked, and Podman or its containers.conf would do otherwise. */
const LIKE_DOCKER = {
  privileged: false,
  pidns: PRIVATE,
  utsns: PRIVATE,
  userns: { nsmode: 'host' },
  cgroups_mode: 'enabled',
  // The limits and their counters must be those of one cgroup, and crun would put a second one inside it.
  annotations: { 'run.oci.systemd.subgroup': '' },
  env_host: false,
  httpproxy: false,
  base_hosts_file: 'none',
  // Red Hat's systems mount the machine's subscription there.
  mask: ['/run/secrets'],
  read_write_tmpfs: false,
  image_volume_mode: 'ignore',
  manage_password: false,
  umask: '0022',
  // A forced removal would wait ten seconds for the supervisor, which ignores SIGTERM.
  stop_timeout: 0,
  systemd: 'false',
  sdnotifyMode: 'ignore',
  // Podman refuses to pin a container to CPUs unless even this check has a time limit and a try.
  healthconfig: { Test: ['NONE'], Timeout: 1e9, Retries: 1 },
};

/** An option that was left out could be a limit. */
function refuseUntranslated(names: string[]): void {
  if (names.length > 0) throw new Error(`Podman's container has no counterpart of ${names.join(', ')}.`);
}

function resourcesOf(host: Docker.HostConfig): object {
  const { Memory, MemorySwap, MemorySwappiness, NanoCpus, PidsLimit, Ulimits = [], DeviceRequests, ...rest } = host;
  refuseUntranslated(Object.keys(rest));
  const quota = Math.round(((NanoCpus ?? 0) / 1e9) * CPU_PERIOD_MICROSECONDS);
  const gpus = DeviceRequests?.[0]?.Count ?? 0;
  return {
    resource_limits: {
      ...(Memory && { memory: { limit: Memory, swap: MemorySwap, swappiness: MemorySwappiness } }),
      ...(NanoCpus && { cpu: { quota, period: CPU_PERIOD_MICROSECONDS } }),
      ...(PidsLimit && { pids: { limit: PidsLimit } }),
    },
    r_limits: Ulimits.map(({ Name, Soft, Hard }) => ({ type: Name, soft: Soft, hard: Hard })),
    devices: Array.from({ length: gpus }, (_, index) => ({ path: `nvidia.com/gpu=${index}` })),
  };
}

/** dockerode's types give these lists as `any`. */
type Lists = Partial<Record<'CapDrop' | 'CapAdd' | 'SecurityOpt', string[]>>;

function isolationOf(host: Omit<Docker.HostConfig, keyof Lists> & Lists & { CgroupnsMode?: string }): object {
  const { Tmpfs = {}, Mounts = [], NetworkMode = 'none', IpcMode = 'private', CgroupnsMode, ...unnamed } = host;
  const { ReadonlyRootfs, CapDrop, CapAdd, SecurityOpt, Init = false, LogConfig, ...resources } = unnamed;
  const [network, neighbour] = NetworkMode.split(':');
  const security = SecurityOpt ?? [];
  refuseUntranslated(security.filter((option) => option !== 'no-new-privileges'));
  return {
    ...podmanMounts(Tmpfs, Mounts),
    ...resourcesOf(resources),
    netns: { nsmode: network, value: neighbour },
    ipcns: { nsmode: IpcMode },
    ...(CgroupnsMode && { cgroupns: { nsmode: CgroupnsMode } }),
    read_only_filesystem: ReadonlyRootfs,
    cap_drop: CapDrop as unknown,
    cap_add: CapAdd as unknown,
    no_new_privileges: security.length > 0,
    init: Init,
    log_configuration: { driver: LogConfig?.Type },
  };
}

/** The timer of a container's health check is its lifetime. Null if it has none. */
export function lifetimeSecondsOf({ Healthcheck }: Docker.ContainerCreateOptions): number | null {
  return Healthcheck?.Interval === undefined ? null : Healthcheck.Interval / 1e9;
}

export function podmanSpec(options: Docker.ContainerCreateOptions): object {
  const variables = (options.Env ?? []).map((entry) => /^([^=]*)=(.*)$/s.exec(entry)?.slice(1) ?? [entry, '']);
  return {
    ...LIKE_DOCKER,
    ...isolationOf(options.HostConfig ?? {}),
    name: options.name,
    image: options.Image,
    labels: options.Labels,
    user: options.User,
    work_dir: options.WorkingDir,
    entrypoint: options.Entrypoint,
    command: options.Cmd,
    env: Object.fromEntries(variables) as unknown,
    hostname: options.Hostname,
    stdin: options.OpenStdin,
    timeout: lifetimeSecondsOf(options) ?? 0,
  };
}
