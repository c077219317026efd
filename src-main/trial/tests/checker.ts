import type { Hash } from '../../lib/index.ts';
import { CHECKER_FAILED, isCheckerFailure, type Blobs, type Failure, type TestResult } from '../../model/index.ts';
import type { Context, PreparedCase } from '../context.ts';
import { callCaseScript, ScriptFault } from './case-script.ts';

/** What a program printed for one input. The checker refuses it only if it does so against each expected output. */
export interface Answer {
  input: Hash;
  expected: readonly Hash[];
  output: Hash;
}

/** For each answer: null if the case's checker takes it, `wrong-output` if it refuses it, or `checker-failed`. */
export async function checkAnswers(
  context: Context,
  prepared: PreparedCase,
  answers: readonly Answer[],
): Promise<(Failure | null)[]> {
  const { blobs } = context.store;
  const { checker } = prepared.version.settings;
  if (checker === undefined || answers.length === 0) return answers.map(() => null);
  const stdin = blobs.put('');
  const callsOfEach = answers.map(({ input, expected, output }) =>
    [...new Set(expected)].map((oracle) => ({ files: [input, oracle, output], stdin })),
  );
  const replies = await callCaseScript(context, prepared, checker, callsOfEach.flat());
  return callsOfEach.map((calls) => {
    const own = replies.splice(0, calls.length);
    if (own.some(({ said }) => said === 'yes')) return null;
    const crash = own.find((reply) => reply.said === 'failed');
    // What it printed stays out of the message, which teams may be told: it could quote an expected output.
    return crash === undefined
      ? { reason: 'wrong-output', message: 'The checker refused the output.' }
      : {
          reason: CHECKER_FAILED,
          message: `The checker gave no answer. ${crash.cause}`,
          output: blobs.put(crash.output),
        };
  });
}

/** The fault, if the checker gave no answer on one of these results. */
export function findCheckerFault(blobs: Blobs, results: readonly TestResult[]): ScriptFault | null {
  const failure = results.find((result) => isCheckerFailure(result.failure))?.failure;
  return failure ? new ScriptFault(blobs, failure) : null;
}
