import type Docker from 'dockerode';
import { within } from '../../../lib/index.ts';
import { MIB } from '../../../model/index.ts';
import { parseDiskReading, READ_DISK_FUNCTION, READING_SECONDS, type DiskReading } from '../../disk/disk-reading.ts';
import { USE_FILE_TOOLS } from '../../images/native/set-up.ts';
import type { Labels } from '../../ownership.ts';
import type { SandboxDisk, SandboxSpec } from '../../sandbox.ts';
import { shellScript } from '../../shell-script.ts';
import { UID } from '../../supervision/confinement.ts';
import { sandboxLost } from '../../supervision/container.ts';
import type { Supervisor } from '../../supervision/supervisor.ts';
import meter from './meter.sh?raw';

const METER_SCRIPT = shellScript(USE_FILE_TOOLS, READ_DISK_FUNCTION, meter);
const FOLDER = '/patchcourt-disk';
// GNU du keeps a few bytes for each file.
const MEMORY_BYTES = 512 * MIB;

export function diskVolumes({ disk }: SandboxSpec, mainName: string, Labels: Labels): Docker.MountSettings[] {
  const VolumeOptions = { NoCopy: true, Labels, DriverConfig: { Name: 'local', Options: {} } };
  return (disk?.paths ?? []).map((Target, index) => {
    return { Type: 'volume', Source: `${mainName}-disk-${index}`, Target, VolumeOptions };
  });
}

/**
 * A container beside the sandbox's `main` that measures its folders on disk. Inside the sandbox, `du` would use the build's
 * limits, could be killed by the build, and would miss a folder that the build has made unreadable.
 */
export function meterOptions(
  main: Docker.ContainerCreateOptions,
  { paths }: SandboxDisk,
): Docker.ContainerCreateOptions {
  const { Mounts = [], Memory, LogConfig } = main.HostConfig ?? {};
  const shared = Mounts.filter(({ Target }) => paths.includes(Target));
  return {
    ...main,
    name: `${main.name}-meter`,
    User: '0:0',
    Entrypoint: ['sh', '-c', METER_SCRIPT, 'meter'],
    Cmd: [`${UID}:${UID}`, FOLDER],
    Healthcheck: { Test: ['NONE'] },
    HostConfig: {
      Mounts: shared.map((mount, index) => ({ ...mount, Target: `${FOLDER}/${index}` })),
      ...(Memory !== undefined && { Memory: MEMORY_BYTES, MemorySwap: MEMORY_BYTES }),
      NetworkMode: 'none',
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      CapAdd: ['CHOWN', 'DAC_OVERRIDE'],
      SecurityOpt: main.HostConfig?.SecurityOpt as string[] | undefined,
      LogConfig,
    },
  };
}

/** Null once the sandbox is closed, which hangs up on its meter. */
export async function readMeter(connection: Supervisor, isOpen: () => boolean): Promise<DiskReading | null> {
  const answer = await within(READING_SECONDS, connection.order('measure'));
  if (!isOpen()) return null;
  if (!Array.isArray(answer)) throw sandboxLost('lost the container that measures its disk');
  return parseDiskReading(answer);
}
