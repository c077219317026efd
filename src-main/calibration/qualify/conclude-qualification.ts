import { compareFailures, findLack, isRecognized, type LoggedFailure } from '../../formats/log/index.ts';
import type { BuildError, BuildFacts, Qualification } from '../../model/index.ts';

const LIMITS = new Set(['timeout', 'out-of-memory', 'process-limit', 'disk-limit', 'output-limit']);

export interface ReadBuild extends Pick<BuildFacts, 'failure' | 'exitCode' | 'log'> {
  logged: LoggedFailure;
}

export interface Circumstances {
  /** Null with no failure.log. */
  record: { logged: LoggedFailure; problem: string | null } | null;
  /** Then the image and the limits are good enough for a repair. */
  referenceBuilds: boolean;
}

type Conclusion = Pick<Qualification, 'result' | 'message'> & { error: BuildError | null };

export function hitLimit({ failure }: Pick<BuildFacts, 'failure'>): boolean {
  return LIMITS.has(failure?.reason ?? '');
}

function asError({ text, line, stage, category }: BuildError): BuildError {
  return { text, line, stage, category };
}

/** If the judge ended the build or refused its artifacts, the errors in its log were not what failed it. */
function causesOf(build: ReadBuild): LoggedFailure {
  const { failure, exitCode, logged } = build;
  if (failure === null) return [];
  if (!hitLimit(build) && exitCode !== 0) return logged;
  const category = hitLimit(build) ? 'environment' : 'packaging';
  return [{ text: failure.message, line: null, stage: null, category, rank: 'specific' }];
}

function concludeTry(build: ReadBuild, { record, referenceBuilds }: Circumstances): Conclusion {
  if (build.failure === null) return { result: 'builds', message: 'The unpatched source builds.', error: null };
  const [causes, recorded] = [causesOf(build), record?.logged ?? []];
  const lack = referenceBuilds ? null : findLack(causes, recorded);
  const error = asError(lack ?? causes[0] ?? { text: build.failure.message, line: null, stage: null, category: null });
  const unclear = (why: string): Conclusion => {
    return { result: 'cannot-tell', message: `It cannot be told whether the build fails as recorded: ${why}.`, error };
  };
  if (hitLimit(build) && recorded.some(({ text }) => /killed|memory|No space/i.test(text)))
    return unclear('both builds ran into a limit, which may not be the same');
  if (lack !== null) {
    const message = 'The unpatched build fails for its environment, so every team may lose the case.';
    return { result: 'fails-for-environment', message, error };
  }
  if (record === null)
    return {
      result: 'no-record',
      message: 'The unpatched build fails, and there is no failure.log to compare.',
      error,
    };
  if (record.problem !== null) return unclear(`failure.log cannot be read (${record.problem})`);
  const likeness = compareFailures(recorded, causes);
  if (likeness === 'same')
    return { result: 'fails-as-recorded', message: 'The unpatched build fails as recorded.', error };
  if (likeness === 'different')
    return {
      result: 'fails-otherwise',
      message: 'The unpatched build fails otherwise than failure.log records.',
      error,
    };
  return unclear(
    recorded.some(isRecognized) ? 'the errors agree only in part' : 'failure.log holds no error of a known form',
  );
}

function disagree(a: ReadBuild, b: ReadBuild, circumstances: Circumstances): boolean {
  const [first, second] = [concludeTry(a, circumstances), concludeTry(b, circumstances)];
  if (a.failure === null || b.failure === null) return a.failure !== b.failure;
  const results = new Set([first.result, second.result]);
  if (results.has('fails-as-recorded') && !results.has('cannot-tell')) return results.size > 1;
  // Of several files that do not compile, a parallel build may stop at any.
  if ([first, second].every(({ error }) => error?.category === 'compilation')) return false;
  return compareFailures(causesOf(a), causesOf(b)) === 'different';
}

export function concludeQualification(
  builds: [ReadBuild, ...ReadBuild[]],
  circumstances: Circumstances,
): Qualification {
  const [first, ...others] = builds;
  const tries = builds.map((build) => ({ log: build.log, error: concludeTry(build, circumstances).error }));
  const failed = tries.flatMap(({ error }) => error ?? []);
  const how = failed.length < tries.length ? `failed in ${failed.length} of` : 'did not fail in the same way in';
  const { result, message }: Omit<Conclusion, 'error'> = others.some((other) => disagree(first, other, circumstances))
    ? { result: 'flaky', message: `The unpatched build is flaky: it ${how} ${tries.length} tries.` }
    : concludeTry(first, circumstances);
  const [cause] = circumstances.record?.logged ?? [];
  const [recorded, observed] = [cause === undefined ? null : asError(cause), failed[0] ?? null];
  return { result, message, category: recorded?.category ?? observed?.category ?? null, recorded, observed, tries };
}
