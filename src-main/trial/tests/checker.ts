import type { Hash } from '../../lib/index.ts';
import type { Failure } from '../../model/index.ts';
import type { Context, PreparedCase } from '../context.ts';
import { callCaseScript } from './case-script.ts';

/** What a program printed for one input. The checker refuses it only if it does so against each expected output. */
export interface Answer {
  input: Hash;
  expected: readonly Hash[];
  output: Hash;
}

/** For each answer, why the case's checker refuses it, or null. */
export async function checkAnswers(
  context: Context,
  prepared: PreparedCase,
  answers: readonly Answer[],
): Promise<(Failure | null)[]> {
  const { checker } = prepared.version.settings;
  if (checker === undefined || answers.length === 0) return answers.map(() => null);
  const stdin = context.store.blobs.put('');
  const calls = answers.flatMap((answer) =>
    [...new Set(answer.expected)].map((expected) => ({
      answer,
      files: [answer.input, expected, answer.output],
      stdin,
    })),
  );
  const runs = await callCaseScript(context, prepared, checker, calls);
  const taken = new Set(calls.filter((_, at) => runs[at]?.exitCode === 0).map(({ answer }) => answer));
  return answers.map((answer) =>
    taken.has(answer) ? null : { reason: 'wrong-output', message: 'The checker refused the output.' },
  );
}
