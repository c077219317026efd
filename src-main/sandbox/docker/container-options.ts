import { posix } from 'node:path';
import type Docker from 'dockerode';
import { DEBIAN_ARCHITECTURE } from '../../model/index.ts';
import type { Labels } from '../ownership.ts';
import type { Image, SandboxSpec } from '../sandbox.ts';
import { loginVariables } from '../supervision/account.ts';
import {
  environmentOf,
  IMAGE_VOLUMES_FOLDER,
  isImageWritable,
  isOnDisk,
  isUnder,
  memoryBytesOf,
  processesOf,
  UID,
  uidOf,
} from '../supervision/confinement.ts';
import { SHELL_FOLDER, wantsResident } from '../supervision/resident-shell.ts';
import { EXPIRE_SCRIPT, SUPERVISOR_SCRIPT, supervisorArguments } from '../supervision/supervisor.ts';
import { isPodman, type Engine } from './connection/engine.ts';
import type { MountedAccount } from './storage/accounts.ts';
import { diskVolumes } from './storage/disk-meter.ts';

// The supervisor has the same user as the code under test but another group, so the code can neither trace it nor open
// its pipes.
const SUPERVISOR_GID = UID - 1;

export interface ImageConfig {
  env: string[];
  volumes: string[];
}

export interface ContainerPlan {
  name: string;
  image: Image;
  config: ImageConfig;
  /** The name of the sandbox's main container. */
  mainName: string;
  /** The volumes of the main container's image. */
  mainVolumes: string[];
  labels: Labels;
  account: MountedAccount | null;
  /** The volume of the spec's `keptSource`. */
  sourceMount?: Docker.MountSettings | null;
}

// With no size a tmpfs would be unlimited.
const sizedFor = (uid: number, bytes: number): string => `size=${Math.max(1, Math.ceil(bytes))},uid=${uid},gid=${uid}`;

/**
 * The health check serves as the timer for the sandbox's lifetime, since code inside could kill a timer process. The
 * engine takes any time that is left out from the image, whose start period would end the sandbox after 5 s.
 */
function lifetimeTimer({ lifetimeSeconds }: SandboxSpec): Docker.HealthConfig {
  const nanoseconds = Math.ceil(lifetimeSeconds) * 1e9;
  const waits = { Interval: nanoseconds, StartPeriod: nanoseconds, StartInterval: nanoseconds };
  return { Test: ['CMD', 'sh', '-c', EXPIRE_SCRIPT], ...waits, Timeout: 30e9 };
}

function volume(name: string, target: string, labels: Labels, readOnly: boolean, size?: string): Docker.MountSettings {
  const tmpfs = { type: 'tmpfs', device: 'tmpfs', o: `nosuid,nodev,mode=755,${size ?? ''}` };
  const DriverConfig = { Name: 'local', Options: size === undefined ? {} : tmpfs };
  const VolumeOptions = { NoCopy: size !== undefined, Labels: labels, DriverConfig };
  return { Type: 'volume', Source: name, Target: target, ReadOnly: readOnly, VolumeOptions };
}

/**
 * Docker's own set-up of an empty network is slow, and on old engines it takes away ::1, which some tests need.
 * Without that set-up a container still has a loopback of its own, but it gets no /etc/hosts and nobody can join it.
 */
function skipsNetworkSetUp(engine: Engine, spec: SandboxSpec, { account }: ContainerPlan): boolean {
  return account !== null && !isPodman(engine) && !spec.companion && spec.network !== true;
}

function storage(engine: Engine, spec: SandboxSpec, plan: ContainerPlan): Docker.HostConfig {
  const { name, mainName, mainVolumes, config, labels, account } = plan;
  const sized = (bytes: number): string => sizedFor(uidOf(spec), bytes);
  const Tmpfs: Record<string, string> = { '/tmp': `rw,exec,nosuid,nodev,mode=1777,${sized(spec.tmpBytes)}` };
  if (wantsResident(spec))
    Tmpfs[SHELL_FOLDER.path] = `rw,exec,nosuid,nodev,mode=700,nr_inodes=2,${sized(SHELL_FOLDER.sizeBytes)}`;
  const Mounts = plan.sourceMount ? [plan.sourceMount] : [];
  if (account !== null && skipsNetworkSetUp(engine, spec, plan)) Mounts.push(account.hostsMount);
  for (const [index, { path, sizeBytes, readOnly = false }] of spec.folders.entries()) {
    if (spec.companion)
      Mounts.push(volume(`${mainName}-${index}`, path, labels, readOnly && name === mainName, sized(sizeBytes)));
    else Tmpfs[path] = `${readOnly ? 'ro' : 'rw'},exec,nosuid,nodev,mode=755,${sized(sizeBytes)}`;
  }
  // An image's VOLUME would be writable disk with no limit. It keeps its files but becomes read-only, or, where it
  // lies in a folder of the sandbox, an empty folder of the same size. The companion measures those of a writable image.
  const isWritable = isImageWritable(spec, name === mainName ? 'main' : 'companion');
  for (const index of isImageWritable(spec, 'main') && name !== mainName ? mainVolumes.keys() : [])
    Mounts.push(volume(`${mainName}-image-${index}`, `${IMAGE_VOLUMES_FOLDER}/${index}`, labels, true));
  const own = [...spec.folders, { path: '/tmp', sizeBytes: spec.tmpBytes, readOnly: false }];
  for (const [index, declared] of config.volumes.entries()) {
    const path = posix.resolve('/', declared);
    const holder = own.find((folder) => isUnder(path, [folder.path]));
    if (holder === undefined) Mounts.push(volume(`${name}-image-${index}`, path, labels, !isWritable));
    else if (!own.some((folder) => folder.path === path)) {
      Tmpfs[path] = `${holder.readOnly ? 'ro' : 'rw'},exec,nosuid,nodev,mode=755,${sized(holder.sizeBytes)}`;
    }
  }
  const inMemory = Object.entries(Tmpfs).filter(([path]) => !isOnDisk(spec, path));
  return {
    Tmpfs: Object.fromEntries(inMemory),
    Mounts: [...Mounts, ...diskVolumes(spec, mainName, labels), ...(account?.mounts ?? [])],
  };
}

function limits({ info }: Engine, spec: SandboxSpec, { name, mainName, image }: ContainerPlan): Docker.HostConfig {
  const role = name === mainName ? 'main' : 'companion';
  const main = role === 'main';
  const memoryBytes = memoryBytesOf(spec, role);
  const fileBytes = spec.writableImageBytes;
  const cpus = Math.min(Math.max(main ? spec.cpus : 1, 0.01), info.NCPU);
  return {
    ...(info.MemoryLimit && { Memory: memoryBytes, MemorySwap: memoryBytes }),
    ...(info.MemoryLimit && info.CgroupVersion === '1' && { MemorySwappiness: 0 }),
    ...(info.CpuCfsQuota && { NanoCpus: Math.round(cpus * 1e9) }),
    ...(info.PidsLimit && { PidsLimit: processesOf(spec, role, image.emulated) }),
    ...(main && spec.gpus > 0 && { DeviceRequests: [{ Driver: '', Count: spec.gpus, Capabilities: [['gpu']] }] }),
    // Engines differ widely in their own default for open files.
    Ulimits: [
      { Name: 'core', Soft: 0, Hard: 0 },
      { Name: 'nofile', Soft: 4096, Hard: 4096 },
      // The disk is measured only now and then, and one call could fill it in between.
      ...(main && fileBytes !== undefined ? [{ Name: 'fsize', Soft: fileBytes, Hard: fileBytes }] : []),
    ],
  };
}

/** Under cgroup v2 the engine records no peak of memory, and an entry's own shell cannot be asked for it. */
export function isWatchedByCompanion({ info }: Engine, spec: SandboxSpec): boolean {
  return info.CgroupVersion === '2' && spec.isEntrysImage === true;
}

export function containerOptions(
  engine: Engine,
  spec: SandboxSpec,
  plan: ContainerPlan,
): Docker.ContainerCreateOptions {
  const { name, mainName, image, config, labels, account } = plan;
  const imagePath = config.env.findLast((entry) => entry.startsWith('PATH='))?.slice('PATH='.length) ?? '';
  const role = name === mainName ? 'main' : 'companion';
  const environment = environmentOf(spec, role, imagePath);
  const ownNetwork = spec.network === true ? 'bridge' : 'none';
  const seesCgroups = role === 'companion' && isWatchedByCompanion(engine, spec);
  return {
    name,
    platform: `linux/${DEBIAN_ARCHITECTURE[image.arch]}`,
    Image: image.engineId ?? image.id,
    Labels: labels,
    User: `${uidOf(spec)}:${SUPERVISOR_GID}`,
    WorkingDir: '/',
    Entrypoint: ['sh', '-c', SUPERVISOR_SCRIPT, 'supervisor'],
    Cmd: supervisorArguments(spec),
    Env: Object.entries({ ...environment, ...(account && loginVariables(account.name)) }).map((entry) =>
      entry.join('='),
    ),
    ...(name === mainName && { Hostname: 'localhost' }),
    ...(skipsNetworkSetUp(engine, spec, plan) && { NetworkDisabled: true }),
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    Healthcheck: lifetimeTimer(spec),
    HostConfig: {
      ...storage(engine, spec, plan),
      ...limits(engine, spec, plan),
      NetworkMode: name === mainName ? ownNetwork : `container:${mainName}`,
      ReadonlyRootfs: !isImageWritable(spec, role),
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges'],
      IpcMode: 'private',
      Init: false,
      LogConfig: { Type: 'none', Config: {} },
      ...(engine.info.CgroupVersion === '2' && { CgroupnsMode: seesCgroups ? 'host' : 'private' }),
    },
  };
}
