import {
  isCheckerFailure,
  readJson,
  SUITES,
  type AttemptFailure,
  type Blobs,
  type PatchFacts,
  type TestResult,
} from '../../model/index.ts';

const MOST_SHOWN = 5;

/**
 * The organizer fault, if a patch's fate hangs on an output for which the checker gave no answer. What the checker
 * printed goes into the stage's log. The fault's message names no test, since it may be published.
 */
export function reportCheckerFault(
  blobs: Blobs,
  patches: readonly PatchFacts[],
  say: (text: string | Buffer) => void,
): AttemptFailure | null {
  const unanswered = patches.flatMap(({ name, suites }) =>
    SUITES.flatMap((suite) => {
      const facts = suites[suite];
      if (facts === null || !isCheckerFailure(facts.failure)) return [];
      return (readJson(blobs, facts.results) as TestResult[]).flatMap(({ id, failure }) =>
        failure !== null && isCheckerFailure(failure) ? { where: `${name}, ${suite} test ${id}`, failure } : [],
      );
    }),
  );
  for (const { where, failure } of unanswered.slice(0, MOST_SHOWN)) {
    say(`${where}: ${failure.message}`);
    if (failure.output !== undefined)
      say(blobs.read(failure.output).toString('utf8').trimEnd() || 'It printed nothing.');
  }
  const failure = unanswered[0]?.failure;
  return failure ? { kind: 'organizer-fault', reason: failure.reason, message: failure.message } : null;
}
