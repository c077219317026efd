import { RebuildFailed, withBuilt } from '../../../adversarial/index.ts';
import type { AdversarialJudge } from '../../../judge/index.ts';
import { plural, type Hash } from '../../../lib/index.ts';
import type { Tree } from '../../../model/index.ts';
import type { Workbench } from '../../../trial/index.ts';
import type { Lead, Oracle, Remarks, Searcher } from './searcher.ts';
import { MOST_SIMPLER } from './space/space.ts';

// Each round builds every patch that is left. Most wrong ones fall in the small first round, and the large later rounds
// spend their time on inputs.
const ROUND_INPUTS = [30, 120, 480];
const SHRINK_STEPS = 6;
const NOTHING_LEFT =
  'The search ended early, having tried every input that it could make within the shape and the ranges of the tests.';

/** The search on one case. What it finds is only a lead, since sandboxes are shared here: a check confirms it. */
export class Hunt {
  /** By the build key of the patch that each was found on. Kept up to date while shrinking, in case time runs out. */
  readonly finds = new Map<Hash, { searcher: Searcher; lead: Lead }>();
  readonly remarks: Remarks = { fault: null, notes: new Set() };
  inputsTried = 0;
  private readonly judge: AdversarialJudge;
  private readonly targets: Map<Hash, Tree>;
  private readonly untried: Set<Hash>;
  private readonly searchers: Set<Searcher>;

  constructor(judge: AdversarialJudge, targets: ReadonlyMap<Hash, Tree>, searchers: readonly Searcher[]) {
    this.judge = judge;
    this.targets = new Map(targets);
    this.untried = new Set(targets.keys());
    this.searchers = new Set(searchers);
  }

  /** Ends when no patch or no input is left, after `rounds`, or by the signal. */
  async run(rounds: number, signal: AbortSignal): Promise<void> {
    try {
      for (let round = 0; round < rounds && this.searchers.size > 0; round += 1) {
        for (const searcher of this.searchers) {
          if (this.targets.size === 0 || signal.aborted) return;
          await this.round(searcher, ROUND_INPUTS[Math.min(round, ROUND_INPUTS.length - 1)] ?? 0, signal);
        }
      }
      if (this.searchers.size === 0 && this.targets.size > 0) this.remarks.notes.add(NOTHING_LEFT);
    } finally {
      if (signal.aborted && this.untried.size > 0)
        this.remarks.notes.add(`The time ran out with ${plural(this.untried.size, 'patch', 'patches')} not yet tried.`);
    }
  }

  /** Each round queues anew, so the cases take turns. */
  private async round(searcher: Searcher, count: number, signal: AbortSignal): Promise<void> {
    const { judge, targets } = this;
    const inputs = searcher.space.draw(count);
    if (inputs.length < count) this.searchers.delete(searcher);
    if (inputs.length === 0) return;
    const reference = { tree: judge.reference, testCount: count + targets.size * SHRINK_STEPS * MOST_SIMPLER };
    await judge.inSlot((context) => {
      context.activity.update({ detail: `trying ${inputs.length} inputs on ${targets.size} patches` });
      return withBuilt(context, judge.calibrated, reference, (bench) =>
        searcher.withOracle({ ...reference, bench }, this.remarks, async (oracle) => {
          const leads = await oracle.answer(inputs);
          this.inputsTried += leads.length;
          for (const [build, tree] of leads.length > 0 ? targets : []) {
            await withBuilt(context, judge.calibrated, { ...reference, tree }, (patch) =>
              this.attack({ build, patch }, searcher, oracle, leads),
            ).catch((error: unknown) => {
              // No input can be found against a patch that no longer builds.
              if (!(error instanceof RebuildFailed)) throw error;
              targets.delete(build);
            });
            this.untried.delete(build);
          }
        }),
      );
    }, signal);
  }

  private async attack(
    { build, patch }: { build: Hash; patch: Workbench },
    searcher: Searcher,
    oracle: Oracle,
    leads: readonly Lead[],
  ): Promise<void> {
    const known = [...this.finds.values()].flatMap((find) => (find.searcher === searcher ? find.lead : []));
    let lead = await oracle.firstKill(patch, [...known, ...leads]);
    if (lead !== null) this.targets.delete(build);
    this.untried.delete(build);
    for (let step = 0; lead !== null && !known.includes(lead); step += 1) {
      this.finds.set(build, { searcher, lead });
      const simpler = step < SHRINK_STEPS ? searcher.space.simplerThan(lead.input) : [];
      lead = simpler.length === 0 ? null : await oracle.firstKill(patch, await oracle.answer(simpler));
    }
  }
}
