import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { z } from 'zod';
import { isAlive } from '../lib/index.ts';

export const OWNER_LABEL = 'patchcourt.competition';
const HOST_LABEL = 'patchcourt.host';
const PID_LABEL = 'patchcourt.pid';
const STARTED_LABEL = 'patchcourt.started';

export type Labels = Record<string, string>;

/** Process ids mean something only within one machine and one namespace. */
function thisHost(): string {
  try {
    return `${hostname()} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return hostname();
  }
}

/** Tells a process from a later one with the same id. Empty where the system does not say. */
function startOf(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? 'ended' : (fields[19] ?? '');
  } catch {
    return '';
  }
}

export function ownLabels(owner: string): Labels {
  return {
    [OWNER_LABEL]: owner,
    [HOST_LABEL]: thisHost(),
    [PID_LABEL]: String(process.pid),
    [STARTED_LABEL]: startOf(process.pid),
  };
}

/** What became of the process that wrote these labels. */
export function judgeState(labels: Labels): 'alive' | 'dead' | 'elsewhere' {
  if (labels[HOST_LABEL] !== thisHost()) return 'elsewhere';
  const pid = Number(labels[PID_LABEL]);
  return pid > 0 && isAlive(pid) && [labels[STARTED_LABEL], ''].includes(startOf(pid)) ? 'alive' : 'dead';
}

/** Null for a file that is damaged or still being written. */
export function parseLabels(json: string): Labels | null {
  try {
    return z.record(z.string(), z.string()).parse(JSON.parse(json));
  } catch {
    return null;
  }
}
