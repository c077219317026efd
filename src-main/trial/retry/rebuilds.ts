import type { BuildFacts, Failure } from '../../model/index.ts';
import { recordTry, runTries, type TryContext } from './run-tries.ts';

const UNRESTORABLE = {
  reason: 'changed-files' as const,
  message: 'A test changed files that could not be put back, so the tree is built again in a fresh sandbox.',
};

/** Builds a tree again between two tests. The failure, if it no longer builds in any try. */
export async function rebuildWithTries(context: TryContext, build: () => Promise<BuildFacts>): Promise<Failure | null> {
  recordTry(context, { cause: 'unrestorable-files', failure: UNRESTORABLE });
  const { failure } = await runTries(context, build, {
    inResult: (facts) =>
      facts.failure && {
        cause: 'rebuild',
        failure: facts.failure,
        trial: { build: facts, suites: { public: null, private: null } },
      },
  });
  return failure;
}
