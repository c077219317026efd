import { MIB } from '../../model/index.ts';

/** Far above any real repair. They count work and never time, so that a verdict is the same on every machine. */
export const PATCH_LIMITS = {
  bytes: 32 * MIB,
  lines: 1_000_000,
  sections: 10_000,
  /** Of all the files that a patch reads, writes and inflates, counted once for each section. */
  contentBytes: 512 * MIB,
  /** Of all the files that its hunks are matched against, likewise. */
  contentLines: 5_000_000,
  comparisons: 100_000_000,
  pathBytes: 1024,
  nameBytes: 255,
} as const;

export function inMib(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
