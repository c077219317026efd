import { hashValue } from '../lib/index.ts';
import { triesBeyondDoubt, type AdversarialResult, type EarlierTry } from '../model/index.ts';
import type { Context } from '../trial/index.ts';

/** What `EarlierTry.test` calls an adversarial test, since several tests share a sandbox or a job. */
export function nameInTries(test: object): string {
  return 'input' in test ? String(test.input) : hashValue(test);
}

/** A context whose tries all belong to this test. */
export function forTest(context: Context, test: object): Context {
  return { ...context, onTry: (earlier) => context.onTry?.({ ...earlier, test: nameInTries(test) }) };
}

/** The tries of a job, without those that belong to one of its other tests. */
export function triesOf(tries: readonly EarlierTry[], test: object, all: readonly object[]): EarlierTry[] {
  if (tries.length === 0) return [];
  const others = new Set<string | undefined>(all.map(nameInTries));
  others.delete(nameInTries(test));
  return tries.filter((earlier) => !others.has(earlier.test));
}

/** What the earlier tries say against a test that passed in the end. */
export function doubtFrom(tries: readonly EarlierTry[], test: object): AdversarialResult['doubt'] {
  // Any other name is that of a call of the checker or the validator.
  const own = tries.filter((earlier) => earlier.test === undefined || earlier.test === nameInTries(test));
  const certain = triesBeyondDoubt(own);
  if (certain.length > 0)
    return certain.every(({ cause }) => cause === 'failed-retrace') ? 'failed-later' : 'failed-once';
  return own.some(({ isVoid }) => !isVoid) ? 'failure-in-doubt' : undefined;
}
