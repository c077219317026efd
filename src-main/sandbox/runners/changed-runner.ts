import type { Runner } from '../sandbox.ts';

/** The runner with some of its methods replaced. */
export function changedRunner(runner: Runner, changes: Partial<Runner>): Runner {
  return {
    kind: runner.kind,
    engines: runner.engines,
    enforces: runner.enforces,
    prepareImage: (request) => runner.prepareImage(request),
    hasImage: (request) => runner.hasImage(request),
    open: (spec) => runner.open(spec),
    sweep: () => runner.sweep(),
    close: () => runner.close(),
    ...changes,
  };
}
