import type { Hash } from '../../lib/index.ts';
import type { AdversarialTrial, Tree } from '../../model/index.ts';
import { findCheckerFault, findRefusals, recordTry, type Context, type PreparedCase } from '../../trial/index.ts';
import { answerInputs, failureToAnswer, feedAlone, judgeAnswers, type InputTest } from '../input-tests.ts';
import { nameInTries } from '../tries.ts';
import { conclude, NOTHING_SHOWN, tryRepeatedly } from './three-tries.ts';

/** Whatever goes wrong in a shared sandbox could be another input's doing, so that input is tried again alone. */
async function tryTogether(
  context: Context,
  prepared: PreparedCase,
  reference: Tree,
  inputTests: readonly InputTest[],
): Promise<AdversarialTrial[]> {
  if (inputTests.length === 0) return [];
  const tries = await tryRepeatedly(context, () => answerInputs(context, prepared, reference, inputTests));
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
  const run = await feedAlone(context, prepared, reference, inputTest);
  return run === undefined || failureToAnswer(run) !== null
    ? inputTest
    : { ...inputTest, expected: context.store.blobs.put(run.stdout) };
}

/** Null unless the reference's own output can stand as the expected one, which a checker need not allow. */
async function ownAnswer(context: Context, prepared: PreparedCase, reference: Tree, input: Hash): Promise<Hash | null> {
  const run = await feedAlone(context, prepared, reference, { input, expected: null });
  if (run === undefined) return null;
  const expected = context.store.blobs.put(run.stdout);
  const [result] = await judgeAnswers(context, prepared, [{ input, expected }], [run]);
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
export async function tryInputs(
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
