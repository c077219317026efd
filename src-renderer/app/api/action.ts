import { useState } from 'react';
import type { Problem } from '../../../src-main/lib/index.ts';
import { toastProblem } from '../../components/dialogs/toast.tsx';
import { problemOf } from './client.ts';
import { refetchAll } from './resource.ts';

/** Does something that a user asked for. A failure becomes a toast. */
export function perform(work: () => Promise<unknown>): void {
  work().then(refetchAll, (error: unknown) => toastProblem(problemOf(error)));
}

export interface Action<Input extends unknown[]> {
  run: (...input: Input) => void;
  busy: boolean;
  problem: Problem | null;
}

/** Like `perform`, for a button that shows it is busy. With `inline`, the caller shows `problem` and no toast appears. */
export function useAction<Input extends unknown[]>(
  work: (...input: Input) => Promise<unknown>,
  { inline = false }: { inline?: boolean } = {},
): Action<Input> {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem | null>(null);
  const run = (...input: Input): void => {
    if (busy) return;
    setBusy(true);
    setProblem(null);
    work(...input)
      .then(refetchAll, (error: unknown) => (inline ? setProblem : toastProblem)(problemOf(error)))
      .finally(() => setBusy(false));
  };
  return { run, busy, problem };
}
