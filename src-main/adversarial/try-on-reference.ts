import type { Hash } from '../lib/index.ts';
import {
  failurePrefix,
  kindOf,
  loadTree,
  type AdversarialTest,
  type AdversarialTrial,
  type Blobs,
  type EarlierTry,
  type Expectation,
  type TestResult,
  type Tree,
} from '../model/index.ts';
import {
  findCheckerFault,
  findRefusals,
  recordTry,
  ScriptFault,
  SKIPPED,
  type Context,
  type PreparedCase,
} from '../trial/index.ts';
import { SuiteWithoutProposal, runCodeTest, type CodeTest } from './code-tests.ts';
import { failureToAnswer, feedApart, isInputTest, judgeAnswers, RebuildFailed, type InputTest } from './input-tests.ts';
import { doubtFrom, forTest, nameInTries, triesOf } from './tries.ts';
import { setTimeout as sleep } from 'node:timers/promises';

const TRIES = 3;
// The tries span more than a second, so that an answer taken from the clock differs on any machine.
const LEAST_SPAN_MS = 1100;
const NOTHING_SHOWN = { message: null, expected: null, ids: [], output: null, dependsOnText: false, shareOfLimit: 0 };

async function tryRepeatedly<Result>({ signal, activity }: Context, once: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  let firstEnded = 0;
  while (results.length < TRIES) {
    activity.update({ detail: `trying tests on the reference, ${results.length + 1} of ${TRIES}` });
    if (results.length === TRIES - 1)
      await sleep(Math.max(0, firstEnded + LEAST_SPAN_MS - performance.now()), null, { signal });
    results.push(await once());
    firstEnded ||= performance.now();
  }
  return results;
}

/** `expected` is given for a test that is judged by a report. */
function conclude(
  tries: readonly TestResult[][],
  shareOfLimit: number,
  expected?: Expectation | null,
): AdversarialTrial {
  const ran = tries.map((results) => results.filter(({ failure }) => failure?.reason !== SKIPPED));
  const failures = ran.flatMap((results) => results.find(({ status }) => status !== 'passed') ?? []);
  const [failed] = failures;
  if (failed !== undefined) {
    const detail = `${failurePrefix(failed)}${failed.failure?.message ?? 'It did not run.'}`;
    const shown = { ...NOTHING_SHOWN, output: failed.output };
    return failures.length === TRIES
      ? { ...shown, status: 'fails-reference', message: `The reference fails it. ${detail}` }
      : {
          ...shown,
          status: 'flaky',
          message: `The reference did not give the same result in ${TRIES} tries. ${detail}`,
        };
  }
  if (expected === null)
    return { ...NOTHING_SHOWN, status: 'flaky', message: 'It reports other tests from one try to the next.' };
  const { ids, referenceRun } = expected ?? { ids: (ran[0] ?? []).map(({ id }) => id) };
  if (ids.length === 0)
    return { ...NOTHING_SHOWN, status: 'fails-reference', message: 'None of its tests passes on the reference.' };
  return { ...NOTHING_SHOWN, status: 'valid', ids, ...(referenceRun && { referenceRun }), shareOfLimit };
}

/** Whatever goes wrong in a shared sandbox could be another input's doing, so that input is tried again alone. */
async function tryTogether(
  context: Context,
  prepared: PreparedCase,
  reference: Tree,
  inputTests: readonly InputTest[],
): Promise<AdversarialTrial[]> {
  if (inputTests.length === 0) return [];
  const tries = await tryRepeatedly(context, async () =>
    judgeAnswers(context, prepared, inputTests, await feedApart(context, prepared, reference, inputTests)),
  );
  const fault = findCheckerFault(context.store.blobs, tries.flat());
  if (fault !== null) throw fault;
  const trials: AdversarialTrial[] = [];
  for (const [at, inputTest] of inputTests.entries()) {
    const own = tries.map((results) => results.slice(at, at + 1));
    const trial = conclude(
      own,
      Math.max(...own.flat().map(({ seconds }) => seconds ?? 0)) / prepared.limits.test_seconds,
    );
    const isSettled = trial.status === 'valid' || inputTests.length === 1;
    const failure = own.flat().find((result) => result.failure)?.failure;
    if (!isSettled && failure) recordTry(context, { cause: 'shared-sandbox', failure, test: nameInTries(inputTest) });
    trials.push(
      ...(isSettled
        ? [{ ...trial, expected: inputTest.expected }]
        : await tryTogether(context, prepared, reference, [inputTest])),
    );
  }
  return trials;
}

/** Fills in a missing expected output, in a sandbox that no other input has touched. */
async function withAnswer(
  context: Context,
  prepared: PreparedCase,
  reference: Tree,
  inputTest: InputTest,
): Promise<InputTest> {
  if (inputTest.expected !== null) return inputTest;
  const [run] = await feedApart(context, prepared, reference, [inputTest]);
  return run === undefined || failureToAnswer(run) !== null
    ? inputTest
    : { ...inputTest, expected: context.store.blobs.put(run.stdout) };
}

/** Null unless the reference's own output can stand as the expected one, which a checker need not allow. */
async function ownAnswer(context: Context, prepared: PreparedCase, reference: Tree, input: Hash): Promise<Hash | null> {
  const runs = await feedApart(context, prepared, reference, [{ input, expected: null }]);
  const expected = runs[0] ? context.store.blobs.put(runs[0].stdout) : null;
  const [result] = await judgeAnswers(context, prepared, [{ input, expected }], runs);
  return result?.status === 'passed' ? expected : null;
}

function finalTrial(trial: AdversarialTrial, asked: InputTest): AdversarialTrial {
  // With no submitted output, the reference's first run supplied it. If later runs differ from that run, the
  // reference is unstable, and the team's expectation is not to blame.
  const differs = asked.expected === null && trial.status === (trial.expected === null ? 'valid' : 'fails-reference');
  return differs
    ? { ...trial, status: 'flaky', message: 'The reference does not always give the same answer.' }
    : trial;
}

/** One trial for each input, in order. */
async function tryInputs(
  context: Context,
  prepared: PreparedCase,
  reference: Tree,
  all: readonly InputTest[],
): Promise<AdversarialTrial[]> {
  const refusals = await findRefusals(
    context,
    prepared,
    all.map(({ input }) => input),
  );
  const inputTests: InputTest[] = [];
  for (const inputTest of all.filter((_, at) => refusals[at] === null))
    inputTests.push(await withAnswer(context, prepared, reference, inputTest));
  const trials = await tryTogether(context, prepared, reference, inputTests);
  const { tolerance, checker } = prepared.version.settings;
  // Prefer the reference's output. A submitted output at the edge of the tolerance would fail right patches whose
  // rounding goes the other way.
  for (const [at, inputTest] of (tolerance ?? checker) === undefined ? [] : inputTests.entries()) {
    const trial = trials[at];
    const isSubmitted = inputTest.expected !== null && all.includes(inputTest);
    if (trial?.status !== 'valid' || !isSubmitted) continue;
    trial.expected = (await ownAnswer(context, prepared, reference, inputTest.input)) ?? trial.expected;
  }
  return all.flatMap((asked, at) => {
    const message = refusals[at];
    return message
      ? { ...NOTHING_SHOWN, status: 'malformed', message }
      : trials.splice(0, 1).map((trial) => finalTrial(trial, asked));
  });
}

/** The same behaviour in another text: each file that the reference changes ends in one more blank line. */
function disguise(blobs: Blobs, source: Tree, reference: Tree): Tree {
  const unchanged = new Set(source.flatMap((entry) => (entry.kind === 'file' ? entry.blob : [])));
  return reference.map((entry) => {
    if (entry.kind !== 'file' || unchanged.has(entry.blob)) return entry;
    const content = blobs.read(entry.blob);
    if (content.includes(0)) return entry;
    return { ...entry, blob: blobs.put(Buffer.concat([content, Buffer.from('\n')])), bytes: content.length + 1 };
  });
}

async function tryCode(
  context: Context,
  prepared: PreparedCase,
  reference: Tree,
  test: CodeTest,
): Promise<AdversarialTrial> {
  const { blobs } = context.store;
  const baseline = await SuiteWithoutProposal.of(context, prepared, reference, test);
  const runs = await tryRepeatedly(context, () => runCodeTest(context, prepared, reference, test, null));
  const tries = runs.map(({ results }) => baseline.excuse(results));
  const limitSeconds = prepared.limits[kindOf(test).timeLimit];
  const expected =
    kindOf(test).judgedBy === 'report' ? baseline.expectationFrom(runs.map(({ results }) => results)) : undefined;
  const shown = conclude(tries, Math.max(...runs.map(({ seconds }) => seconds)) / limitSeconds, expected);
  if (shown.status !== 'valid') return shown;
  const trial = { ...shown, message: baseline.remarkOn(runs[0]?.results ?? []) };
  const disguised = disguise(blobs, loadTree(blobs, prepared.version.source), reference);
  try {
    const { results } = await runCodeTest(context, prepared, disguised, test, expected ?? null);
    return { ...trial, dependsOnText: results.some(({ status }) => status !== 'passed') };
  } catch (error) {
    // A blank line can matter to a build, and then this shows nothing about the test.
    if (error instanceof RebuildFailed) return trial;
    throw error;
  }
}

/** A test that the reference passed only when a run was repeated is as flaky as one that it fails in a whole try. */
function withTries(trial: AdversarialTrial, tries: EarlierTry[], test: object): AdversarialTrial {
  if (tries.length === 0) return trial;
  if (trial.status !== 'valid' || doubtFrom(tries, test) !== 'failed-once') return { ...trial, tries };
  return {
    ...trial,
    tries,
    status: 'flaky',
    message: 'The reference failed it once, and passed when that run was repeated.',
  };
}

/**
 * Splits the work into jobs that can run side by side: one for all inputs, and one for each test that is code. A job is
 * given the list to which its context adds each earlier try.
 */
export function referenceJobs(
  prepared: PreparedCase,
  reference: Tree,
  tests: readonly { hash: Hash; test: AdversarialTest }[],
  onTrial: (hash: Hash, trial: AdversarialTrial) => void,
): ((context: Context, tries: readonly EarlierTry[]) => Promise<void>)[] {
  const inputs = tests.flatMap(({ hash, test }) => (isInputTest(test) ? { hash, ...test } : []));
  /** An input on which the validator or the checker fails gets no trial, and holds up no other input. */
  const trySome = async (
    context: Context,
    tries: readonly EarlierTry[],
    some: typeof inputs,
  ): Promise<ScriptFault[]> => {
    try {
      const trials = await tryInputs(context, prepared, reference, some);
      some.forEach(
        (test, at) => trials[at] && onTrial(test.hash, withTries(trials[at], triesOf(tries, test, inputs), test)),
      );
      return [];
    } catch (error) {
      if (!(error instanceof ScriptFault)) throw error;
      if (some.length === 1) return [error];
      const half = Math.ceil(some.length / 2);
      return [
        ...(await trySome(context, tries, some.slice(0, half))),
        ...(await trySome(context, tries, some.slice(half))),
      ];
    }
  };
  const inputsJob = async (context: Context, tries: readonly EarlierTry[]): Promise<void> => {
    const [fault] = await trySome(context, tries, inputs);
    if (fault !== undefined) throw fault;
  };
  const codeJobs = tests.flatMap(({ hash, test }) =>
    isInputTest(test)
      ? []
      : async (context: Context, tries: readonly EarlierTry[]) => {
          const trial = await tryCode(forTest(context, test), prepared, reference, test);
          onTrial(hash, withTries(trial, [...tries], test));
        },
  );
  return inputs.length > 0 ? [inputsJob, ...codeJobs] : codeJobs;
}
