import { failureToAnswer, feed, judgeAnswers, RebuildFailed, withBuilt } from '../../../adversarial/index.ts';
import type { AdversarialJudge } from '../../../judge/index.ts';
import type { Hash } from '../../../lib/index.ts';
import { isCheckerFailure, SUITES, type Blobs, type Tree } from '../../../model/index.ts';
import {
  findCheckerFault,
  ScriptFault,
  validateInputs,
  type Context,
  type PreparedCase,
  type Workbench,
} from '../../../trial/index.ts';
import { Dice, mutator } from './mutate.ts';
import { parseShape } from './shape.ts';
import { MOST_SIMPLER, simplerThan } from './shrink.ts';

const LARGEST_SEED_BYTES = 64 * 1024;
const FIRST_ROUND_INPUTS = 30;
const MOST_ROUND_INPUTS = 240;
const SHRINK_STEPS = 6;
// A patch gets the inputs a few at a time, since all that matters is the first on which it differs.
const INPUTS_AT_ONCE = 10;

/** An input with the reference's answer. */
export interface Find {
  text: string;
  input: Hash;
  expected: Hash;
}

type OnFault = (fault: ScriptFault) => void;

export function seedInputs(blobs: Blobs, { tests }: Pick<PreparedCase, 'tests'>): string[] {
  return SUITES.flatMap((suite) => tests[suite]?.tests ?? []).flatMap((test) =>
    test.kind === 'io' && test.inputBytes <= LARGEST_SEED_BYTES ? blobs.read(test.input).toString('latin1') : [],
  );
}

/** Those that the validator takes and the reference answers. */
async function askReference(reference: Workbench, texts: readonly string[], onFault: OnFault): Promise<Find[]> {
  const { blobs } = reference.store;
  const all = texts.map((text) => ({ text, input: blobs.put(Buffer.from(text, 'latin1')), expected: null }));
  const refusals = await validateInputs(
    reference,
    reference.prepared,
    all.map(({ input }) => input),
  );
  for (const refusal of refusals) if (refusal instanceof ScriptFault) onFault(refusal);
  const taken = all.filter((_, at) => refusals[at] === null);
  const runs = await feed(reference, taken);
  return taken.flatMap((question, at) => {
    const run = runs[at];
    return run === undefined || failureToAnswer(run) !== null ? [] : { ...question, expected: blobs.put(run.stdout) };
  });
}

async function firstKill(patch: Workbench, finds: readonly Find[], onFault: OnFault): Promise<Find | null> {
  for (let start = 0; start < finds.length; start += INPUTS_AT_ONCE) {
    const some = finds.slice(start, start + INPUTS_AT_ONCE);
    const results = await judgeAnswers(patch, patch.prepared, some, await feed(patch, some));
    const fault = findCheckerFault(patch.store.blobs, results);
    if (fault !== null) onFault(fault);
    const kill = some.find((_, at) => results[at]?.status === 'failed' && !isCheckerFailure(results[at].failure));
    if (kill !== undefined) return kill;
  }
  return null;
}

/** The search on one case. What it finds is only a lead, since sandboxes are shared here: a check confirms it. */
export class Hunt {
  /** By the build key of the patch that each was found on. Kept up to date while shrinking, in case time runs out. */
  readonly finds = new Map<Hash, Find>();
  inputsTried = 0;
  /** The first time that the validator or the checker gave no answer. The search goes on without that input. */
  fault: ScriptFault | null = null;
  private readonly onFault: OnFault = (fault) => void (this.fault ??= fault);
  private readonly judge: AdversarialJudge;
  private readonly targets: Map<Hash, Tree>;
  private readonly mutate: () => string;
  private readonly seen: Set<string>;
  private roundInputs = FIRST_ROUND_INPUTS;

  constructor(judge: AdversarialJudge, targets: ReadonlyMap<Hash, Tree>, seeds: readonly string[], seed: number) {
    this.judge = judge;
    this.targets = new Map(targets);
    this.seen = new Set(seeds);
    this.mutate = mutator(seeds.map(parseShape), new Dice([seed, judge.calibrated.version.id]));
  }

  /** Returns whether another round could find more. */
  async round(signal: AbortSignal): Promise<boolean> {
    const texts = this.freshInputs();
    this.roundInputs = Math.min(2 * this.roundInputs, MOST_ROUND_INPUTS);
    if (texts.length === 0 || this.targets.size === 0) return false;
    const testCount = texts.length + this.targets.size * SHRINK_STEPS * MOST_SIMPLER;
    await this.judge.inSlot(async (context) => {
      context.activity.update({ detail: `trying ${texts.length} inputs on ${this.targets.size} patches` });
      await withBuilt(context, this.judge.calibrated, { tree: this.judge.reference, testCount }, async (reference) => {
        const candidates = await askReference(reference, texts, this.onFault);
        this.inputsTried += candidates.length;
        for (const [build, tree] of this.targets)
          await this.attack(context, reference, { build, tree, testCount }, candidates);
      });
    }, signal);
    return this.targets.size > 0;
  }

  private freshInputs(): string[] {
    const texts: string[] = [];
    for (let draws = 10 * this.roundInputs; draws > 0 && texts.length < this.roundInputs; draws -= 1) {
      const text = this.mutate();
      if (!this.seen.has(text)) texts.push(text);
      this.seen.add(text);
    }
    return texts;
  }

  private async attack(
    context: Context,
    reference: Workbench,
    target: { build: Hash; tree: Tree; testCount: number },
    candidates: readonly Find[],
  ): Promise<void> {
    try {
      await withBuilt(context, reference.prepared, target, async (patch) => {
        const known = [...this.finds.values()];
        let kill = await firstKill(patch, [...known, ...candidates], this.onFault);
        if (kill !== null) this.targets.delete(target.build);
        for (let step = 0; kill !== null && !known.includes(kill); step += 1) {
          this.finds.set(target.build, kill);
          kill =
            step < SHRINK_STEPS
              ? await firstKill(
                  patch,
                  await askReference(reference, simplerThan(kill.text), this.onFault),
                  this.onFault,
                )
              : null;
        }
      });
    } catch (error) {
      // No input can be found against a patch that no longer builds.
      if (!(error instanceof RebuildFailed)) throw error;
      this.targets.delete(target.build);
    }
  }
}
