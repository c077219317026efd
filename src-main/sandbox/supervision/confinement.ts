import { posix } from 'node:path';
import { DEFAULT_LIMITS, MIB } from '../../model/index.ts';
import { SYSTEM_PATH } from '../images/image-archive.ts';
import type { SandboxSpec } from '../sandbox.ts';

/** `nobody`, whom nearly every image has in /etc/passwd. */
export const UID = 65534;
// For the supervisor, an exec's own shell, and the threads that the runtime needs to start one.
const OWN_PROCESSES = 12;
const COMPANION = { memoryBytes: 512 * MIB, processes: 256 };

export type Role = 'main' | 'companion';

/** Where a companion finds the volumes of a writable image, to measure them. */
export const IMAGE_VOLUMES_FOLDER = '/patchcourt-volumes';

export function isImageWritable({ writableImageBytes }: SandboxSpec, role: Role): boolean {
  return writableImageBytes !== undefined && role === 'main';
}

/** Root owns a writable image. The companion has the same user, since it must read whatever the code writes. */
export function uidOf({ writableImageBytes }: SandboxSpec): number {
  return writableImageBytes === undefined ? UID : 0;
}

/** How many sandboxes of the default size fit on a machine. */
export function slotsIn(cpus: number, memoryBytes: number): number {
  return Math.floor(Math.min(cpus, memoryBytes / (DEFAULT_LIMITS.memory_mb * MIB)));
}

export function isUnder(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => `${posix.normalize(path)}/`.startsWith(`${folder}/`));
}

/** Drops writable folders from PATH, or a build could plant the `tar` or the `timeout` that its tests are run with. */
function safeSearchPath(imagePath: string, writable: readonly string[]): string {
  const unsafe = [...writable, '/dev', '/proc'];
  const safe = imagePath.split(':').filter((entry) => entry.startsWith('/') && !isUnder(entry, unsafe));
  return safe.length > 0 ? safe.join(':') : SYSTEM_PATH;
}

export function environmentOf(spec: SandboxSpec, role: Role, imagePath: string): Record<string, string> {
  return {
    PATH: safeSearchPath(imagePath, ['/tmp', ...spec.folders.map((folder) => folder.path)]),
    HOME: isImageWritable(spec, role) ? '/root' : '/tmp',
    TMPDIR: '/tmp',
    // Where NVIDIA's runtime is the default, an image could otherwise ask for GPUs itself.
    ...(!(spec.gpus > 0 && role === 'main') && { NVIDIA_VISIBLE_DEVICES: 'void' }),
  };
}

export function isOnDisk({ disk }: SandboxSpec, path: string): boolean {
  return disk?.paths.includes(path) ?? false;
}

/** The writable folders whose size the kernel enforces. One on disk is full only if the machine's disk is. */
export function foldersInMemory(spec: SandboxSpec): string[] {
  const writable = ['/tmp', ...spec.folders.filter((folder) => !folder.readOnly).map((folder) => folder.path)];
  return writable.filter((path) => !isOnDisk(spec, path));
}

export function memoryBytesOf(spec: SandboxSpec, role: Role): number {
  // Files in a sandbox count as the memory of the container that wrote them, and the companion writes the workspace.
  const filesBytes = spec.folders.reduce((sum, folder) => sum + folder.sizeBytes, spec.tmpBytes);
  return Math.ceil(role === 'main' ? spec.memoryBytes : COMPANION.memoryBytes + filesBytes);
}

export function processesOf(spec: SandboxSpec, role: Role, emulated: boolean): number {
  // QEMU adds a thread to every process.
  return ((role === 'main' ? spec.processes : COMPANION.processes) + OWN_PROCESSES) * (emulated ? 2 : 1);
}
