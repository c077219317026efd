import type { Limits } from '../../model/index.ts';
import { CpuWatch, mostOvertimeSeconds, type Sandbox } from '../../sandbox/index.ts';
import { hadItsTime, Starved } from '../../trial/index.ts';
import type { AgentClock } from './clock.ts';

/**
 * An agent and its own feedback build can take half of each other's time. The most overtime is well above what that
 * needs, or an agent could turn its time-out into an organizer fault.
 */
export function mostAgentOvertime({ agent_seconds }: Limits): number {
  return Math.max(mostOvertimeSeconds(agent_seconds), 2 * agent_seconds);
}

/**
 * Gives an agent back the time that it and its feedback builds lost to other work on the machine. Running it again
 * would cost the model's tokens twice, and would be a second chance.
 */
export class AgentOvertime {
  readonly watch: CpuWatch;
  private readonly ofFeedback: CpuWatch[] = [];
  private readonly clock: AgentClock;
  private readonly limits: Limits;

  constructor(sandbox: Sandbox, clock: AgentClock, limits: Limits, isTimed: boolean) {
    this.watch = new CpuWatch(sandbox, {
      cpus: limits.agent_cpus,
      limitSeconds: limits.agent_seconds,
      isEager: isTimed,
    });
    this.clock = clock;
    this.limits = limits;
  }

  addFeedback(watch: CpuWatch): void {
    this.ofFeedback.push(watch);
  }

  /** Null if nothing was measured. Time that the agent and a feedback build lost together counts once. */
  lostSeconds(): number | null {
    const share = this.watch.lostShare();
    if (share === null) return null;
    const beyondOwn = (other: CpuWatch): number => (other.lostSeconds() ?? 0) - this.watch.lostSecondsDuring(other);
    const seconds = this.clock.seconds();
    const lost = this.ofFeedback.reduce((sum, other) => sum + Math.max(0, beyondOwn(other)), share * seconds);
    return Math.min(lost, seconds);
  }

  /** How far past its limit the agent may run, as things are now. */
  seconds(): number {
    return Math.min(this.lostSeconds() ?? 0, mostAgentOvertime(this.limits));
  }

  /** Call this when the agent has timed out. Throws if even its overtime did not make up for the load. */
  checkTimeout(): void {
    const [lost, seconds] = [this.lostSeconds() ?? 0, this.clock.seconds()];
    if (lost <= mostAgentOvertime(this.limits) || hadItsTime(seconds, lost / seconds, this.limits.agent_seconds))
      return;
    throw new Starved('The agent', lost / seconds);
  }
}
