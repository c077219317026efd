import { isBroken, resolveLimits, type TieBreak, type Track } from '../../model/index.ts';
import type { Pair } from '../pairs.ts';

const TIMES_OF_AGENTS = new Set<TieBreak>(['response-time', 'agent-time']);

export function timesAgents({ tie_break }: Track): boolean {
  return tie_break.some((criterion) => TIMES_OF_AGENTS.has(criterion));
}

/** With this many CPUs for each slot, a timed agent always finds free CPUs, whatever runs beside it. */
export function cpusPerSlot(pairs: readonly Pair[]): number {
  if (!pairs.some((pair) => pair.offer.kind === 'agent' && !isBroken(pair.case) && timesAgents(pair.track))) return 1;
  let widest = 1;
  for (const { track, case: subject, offer } of pairs) {
    if (isBroken(subject)) continue;
    const { cpus, agent_cpus } = resolveLimits(track.limits, subject.settings.limits);
    widest = Math.max(widest, cpus, offer.kind === 'agent' ? agent_cpus : 0);
  }
  return Math.ceil(widest);
}
