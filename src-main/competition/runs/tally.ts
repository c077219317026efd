import type { Pair, Settled } from '../../judge/index.ts';
import { describeDrift, type Activity, type Drift, type RunProgress, type RunSummary } from '../../model/index.ts';

/** Counts a run's results as they come. */
export class RunTally {
  private readonly startedAt = new Date();
  private readonly tracks = new Map<string, { id: string; total: number; done: number }>();
  private readonly faults = new Map<string, RunSummary['faults'][number]>();
  private readonly drift = new Map<string, Drift>();
  private readonly voidCases = new Set<string>();
  private readonly counts = { builds: 0, reused: 0, judged: 0, cancelled: 0, adversarial: 0 };

  private excused = new Set<string>();
  private remark: Pick<RunSummary, 'note'> = {};

  note(note: string): void {
    this.remark = { note };
  }

  expect(pairs: readonly Pair[]): void {
    for (const { track } of pairs) this.trackOf(track.id).total += 1;
  }

  /** A fault on a case that an organizer voided is not left for anybody to mend. */
  excuse(cases: Iterable<string>): void {
    this.excused = new Set(cases);
  }

  addFault(caseId: string, { reason, message }: { reason: string; message: string }): void {
    if (this.excused.has(caseId)) return;
    this.faults.set(JSON.stringify([caseId, reason]), { case: caseId, reason, message });
  }

  addDrift(drift: Drift): void {
    this.drift.set(describeDrift(drift), drift);
  }

  addAdversarialRuns(count: number): void {
    this.counts.adversarial += count;
  }

  add(settled: Settled): void {
    const { pair } = settled;
    const isCancelled = settled.how === 'judged' && settled.attempt.facts.mishap?.kind === 'cancelled';
    if (isCancelled) this.trackOf(pair.track.id).total -= 1;
    else this.trackOf(pair.track.id).done += 1;
    if (settled.how === 'void') return void this.voidCases.add(pair.case.id);
    const { facts } = settled.attempt;
    const mishap = settled.how === 'judged' ? facts.mishap : settled.mishap;
    if (mishap?.kind === 'organizer-fault') this.addFault(pair.case.id, mishap);
    if (settled.how === 'judged') this.counts[isCancelled ? 'cancelled' : 'judged'] += 1;
    for (const { build, reused } of facts.patches) {
      if (build !== null) this.counts[reused || settled.how === 'up-to-date' ? 'reused' : 'builds'] += 1;
    }
  }

  progress(activities: Activity[]): RunProgress {
    const tracks = [...this.tracks.values()].map((track) => ({ ...track }));
    const total = tracks.reduce((sum, track) => sum + track.total, 0);
    const done = tracks.reduce((sum, track) => sum + track.done, 0);
    // Results that were up to date took no time, so the estimate uses only those judged in this run.
    const secondsLeft =
      this.counts.judged < 2 ? null : Math.round((this.seconds() / this.counts.judged) * (total - done));
    const { cancelled } = this.counts;
    return { startedAt: this.startedAt.toISOString(), tracks, total, done, cancelled, secondsLeft, activities };
  }

  summary(): RunSummary {
    return {
      ...this.counts,
      faults: [...this.faults.values()],
      voidCases: [...this.voidCases],
      drift: [...this.drift.values()],
      seconds: this.seconds(),
      ...this.remark,
    };
  }

  private seconds(): number {
    return (Date.now() - this.startedAt.getTime()) / 1000;
  }

  private trackOf(id: string): { total: number; done: number } {
    const track = this.tracks.get(id) ?? { id, total: 0, done: 0 };
    this.tracks.set(id, track);
    return track;
  }
}
