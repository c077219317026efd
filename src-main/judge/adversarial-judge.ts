import {
  doubtFrom,
  RebuildFailed,
  referenceJobs,
  runAdversarialTests,
  TEST_NAME,
  triesOf,
  withBuilt,
  withTrial,
  type ValidatedTest,
} from '../adversarial/index.ts';
import { OrganizerFault, settleAll, type Hash } from '../lib/index.ts';
import {
  loadAdversarialTest,
  loadTree,
  putJson,
  type AdversarialResult,
  type AdversarialTrial,
  type Attempt,
  type Blobs,
  type EarlierTry,
  type Failure,
  type TestResult,
  type Tree,
  type TreeRef,
} from '../model/index.ts';
import { hasPassedPrivate } from '../scoring/index.ts';
import type { StoredAdversarialResult } from '../store/index.ts';
import {
  buildKey,
  calibrationKey,
  findCheckerFault,
  referenceTree,
  retrying,
  type CalibratedCase,
  type Context,
} from '../trial/index.ts';
import type { Session } from './session.ts';

function doubtOnFailure(blobs: Blobs, results: readonly TestResult[]): AdversarialResult['doubt'] {
  if (findCheckerFault(blobs, results) !== null) return 'unchecked';
  if (results.some(({ failure }) => failure?.mayBeMachineMemory)) return 'memory-kill';
  return results.some(({ failure }) => failure?.dependsOnComma) ? 'decimal-comma' : undefined;
}

/** Runs adversarial tests of one case, on its reference and on teams' builds, and stores what they show. */
export class AdversarialJudge {
  readonly calibrated: CalibratedCase;
  readonly reference: Tree;
  private readonly session: Session;
  private readonly key: Hash;

  constructor(session: Session, calibrated: CalibratedCase) {
    const reference = referenceTree(session.store.blobs, calibrated.version);
    if (reference === null) {
      throw new OrganizerFault(
        'broken-case',
        `Adversarial tests need cases/${calibrated.version.id}/reference.diff. Add it.`,
      );
    }
    this.session = session;
    this.calibrated = calibrated;
    this.reference = reference;
    this.key = calibrationKey(calibrated);
  }

  /**
   * `work` is given a list that grows by each earlier try. A `RebuildFailed` that escapes from it is reported as the
   * reference's failure to build.
   */
  inSlot<Result>(
    work: (context: Context, tries: readonly EarlierTry[]) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const subject = { kind: 'rebuttal', case: this.calibrated.version.id, team: null } as const;
    return this.session.inSlot(subject, { priority: 0, signal }, (inSlot) => {
      const tries: EarlierTry[] = [];
      const context = { ...inSlot, onTry: (earlier: EarlierTry): void => void tries.push(earlier) };
      return retrying(context, () =>
        work(context, tries).catch((error: unknown) => {
          if (!(error instanceof RebuildFailed)) throw error;
          throw new OrganizerFault('reference-unstable', `The reference no longer builds. ${error.message}`);
        }),
      );
    });
  }

  trialOf(test: Hash): AdversarialTrial | null {
    return this.session.store.adversarial.trial(this.key, test);
  }

  /** The distinct trees that passed the private tests as they are built now, by build key. */
  survivorsOf(attempts: readonly Attempt[]): Map<Hash, TreeRef> {
    const survivors = new Map<Hash, TreeRef>();
    for (const patch of attempts.flatMap(({ facts }) => facts.patches).filter(hasPassedPrivate)) {
      const tree = patch.applied?.tree;
      if (tree && patch.buildKey === buildKey(this.calibrated, tree)) survivors.set(patch.buildKey, tree);
    }
    return survivors;
  }

  /** Runs on the reference the tests that have not been run there yet, or with `rerun` all of them. */
  async tryOnReference(hashes: readonly Hash[], rerun: boolean = false): Promise<void> {
    const wanted = hashes.filter((hash) => rerun || this.trialOf(hash) === null);
    await this.runTrials(wanted, (hash, trial) => this.session.store.adversarial.keepTrial(this.key, hash, trial));
  }

  /** Runs each valid test on each survivor that has not faced it. Returns how many runs that took. */
  async face(hashes: readonly Hash[], survivors: ReadonlyMap<Hash, TreeRef>): Promise<number> {
    const { adversarial } = this.session.store;
    const faced = this.faced();
    const isMissing = (build: Hash, test: Hash): boolean => !faced.has(build + test);
    return (await this.runOnSurvivors(hashes, survivors, isMissing, (rows) => adversarial.keep(this.key, rows))).length;
  }

  /** Runs valid tests again wherever they have run, and stores nothing. `buildKey` is null for the reference. */
  async rerunTests(
    hashes: readonly Hash[],
    survivors: ReadonlyMap<Hash, TreeRef>,
  ): Promise<{ runs: number; changed: { test: Hash; buildKey: Hash | null }[] }> {
    const valid = hashes.filter((hash) => this.trialOf(hash)?.status === 'valid');
    const unsound = new Set<Hash>();
    await this.runTrials(valid, (hash, { status }) => void (status === 'valid' || unsound.add(hash)));
    const faced = this.faced();
    const rows = await this.runOnSurvivors(valid, survivors, (build, test) => faced.has(build + test));
    return {
      runs: rows.length,
      changed: [
        ...valid.filter((test) => unsound.has(test)).map((test) => ({ test, buildKey: null })),
        ...rows.filter(({ buildKey, test, passed }) => faced.get(buildKey + test) !== passed),
      ],
    };
  }

  /** Whether it passed, by build key and test. A test on which the checker gave no answer has yet to be faced. */
  private faced(): Map<string, boolean> {
    const rows = this.session.store.adversarial.under(this.key).filter(({ doubt }) => doubt !== 'unchecked');
    return new Map(rows.map((row) => [row.buildKey + row.test, row.passed]));
  }

  private async runTrials(hashes: readonly Hash[], take: (hash: Hash, trial: AdversarialTrial) => void): Promise<void> {
    const { calibrated, reference } = this;
    const tests = [...new Set(hashes)].map((hash) => ({
      hash,
      test: loadAdversarialTest(this.session.store.blobs, hash),
    }));
    await settleAll(referenceJobs(calibrated, reference, tests, take).map((job) => this.inSlot(job)));
  }

  private async runOnSurvivors(
    hashes: readonly Hash[],
    survivors: ReadonlyMap<Hash, TreeRef>,
    isWanted: (build: Hash, test: Hash) => boolean,
    onBuildDone?: (rows: StoredAdversarialResult[]) => void,
  ): Promise<StoredAdversarialResult[]> {
    const { blobs } = this.session.store;
    const validated = [...new Set(hashes)].flatMap((hash) => {
      const [test, trial] = [loadAdversarialTest(blobs, hash), this.trialOf(hash)];
      return trial?.status === 'valid' ? { hash, ...withTrial(test, trial) } : [];
    });
    const byBuild = await settleAll(
      [...survivors].map(async ([build, tree]) => {
        const wanted = validated.filter(({ hash }) => isWanted(build, hash));
        if (wanted.length === 0) return [];
        const { all, tries } = await this.inSlot(async (context, tries) => ({
          all: await this.runOnPatch(context, loadTree(blobs, tree), wanted),
          tries,
        }));
        const tests = wanted.map(({ test }) => test);
        const rows = wanted.map(({ hash, test }, at): StoredAdversarialResult => {
          const [first, ...rest] = all[at] ?? [];
          if (first === undefined) throw new Error('An adversarial test gave no result.');
          const own = triesOf(tries, test, tests);
          const results = [{ ...first, ...(own.length > 0 && { tries: own }) }, ...rest];
          const passed = results.every(({ status }) => status === 'passed');
          const doubt = passed ? doubtFrom(own, test) : doubtOnFailure(blobs, results);
          const row = { case: this.calibrated.version.id, buildKey: build, test: hash, passed };
          return { ...row, ...(doubt && { doubt }), results: putJson(blobs, results) };
        });
        onBuildDone?.(rows);
        const fault = findCheckerFault(blobs, all.flat());
        if (fault !== null) throw fault;
        return rows;
      }),
    );
    return byBuild.flat();
  }

  private async runOnPatch(context: Context, tree: Tree, validated: readonly ValidatedTest[]): Promise<TestResult[][]> {
    context.activity.update({ detail: 'running tests on a patch' });
    try {
      return await runAdversarialTests(context, this.calibrated, tree, validated);
    } catch (error) {
      if (!(error instanceof RebuildFailed)) throw error;
      // A patch cannot dodge a test by no longer building. It is excused only if the reference fails beside it.
      await withBuilt({ ...context, onTry: undefined }, this.calibrated, { tree: this.reference, testCount: 0 }, () =>
        Promise.resolve(),
      );
      const failure: Failure = { ...error.failure, message: `The patch no longer builds. ${error.message}` };
      const nothing = { exitCode: null, seconds: null, output: null, errors: null };
      return validated.map(({ test }) => [{ ...nothing, id: TEST_NAME, kind: test.kind, status: 'failed', failure }]);
    }
  }
}
