import type Docker from 'dockerode';

const SHARED_MEMORY = '/dev/shm';
// What Docker gives every container. Podman's own /dev/shm is read-only in a read-only container.
const DOCKERS_SHARED_MEMORY = 'rw,noexec,nosuid,nodev,mode=1777,size=64m';

interface Mounts {
  mounts: { type: string; source: string; destination: string; options: string[] }[];
  /** A volume with no name is removed with its container. */
  volumes: { Name: string; Dest: string; Options: string[] }[];
}

function addTmpfs({ mounts, volumes }: Mounts, destination: string, text: string): void {
  const all = text.split(',');
  // Podman refuses `uid` and `gid`, but `U` gives a mount to the container's user.
  const [options, owner] = [all.filter((option) => !/^[ug]id=/.test(option)), text.includes('uid=') ? ['U'] : []];
  if (!text.includes('nr_inodes=')) {
    // Podman would copy the image's files into the folder.
    mounts.push({ type: 'tmpfs', source: 'tmpfs', destination, options: [...options, ...owner, 'notmpcopyup'] });
    return;
  }
  // It refuses `nr_inodes` too, but hands a volume's options to the kernel unread.
  const driver = ['type=tmpfs', 'device=tmpfs', `o=${options.join()}`].map((option) => `volume-opt=${option}`);
  volumes.push({ Name: '', Dest: destination, Options: [...driver, ...owner, 'nocopy'] });
}

export function podmanMounts(tmpfs: Record<string, string>, others: Docker.MountSettings[]): Mounts {
  const result: Mounts = { mounts: [], volumes: [] };
  for (const { Type, Source, Target, ReadOnly, VolumeOptions } of others) {
    const access = ReadOnly ? 'ro' : 'rw';
    const copying = VolumeOptions?.NoCopy ? 'nocopy' : 'copy';
    if (Type === 'volume') result.volumes.push({ Name: Source, Dest: Target, Options: [access, copying] });
    else result.mounts.push({ type: Type, source: Source, destination: Target, options: [access] });
  }
  const hasSharedMemory = others.some(({ Target }) => Target === SHARED_MEMORY);
  const inMemory = { ...(!hasSharedMemory && { [SHARED_MEMORY]: DOCKERS_SHARED_MEMORY }), ...tmpfs };
  for (const [path, options] of Object.entries(inMemory)) addTmpfs(result, path, options);
  return result;
}
