import { MIB } from '../model/index.ts';
import type { Image, SandboxSpec } from './sandbox.ts';

const SMALL = { folders: [], tmpBytes: MIB, memoryBytes: 128 * MIB, cpus: 0.25, processes: 16, gpus: 0 };

/** A sandbox that is only opened to see that it can be, or to ask it something. */
export function smallSpec(image: Image, signal: AbortSignal): SandboxSpec {
  return { ...SMALL, lifetimeSeconds: 600, image, signal };
}
