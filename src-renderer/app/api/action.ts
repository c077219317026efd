import { useMutation } from '@tanstack/react-query';
import type { Problem } from '../../../src-main/lib/index.ts';
import { toastProblem } from '../../components/dialogs/toast.tsx';
import { clearFieldProblem, showAtField } from '../forms/field-problem.ts';
import { problemOf } from './client.ts';
import { queryClient, refetchLive } from './query-client.ts';

/** Does something that a user asked for. A failure appears at the field that it names, or else as a toast. */
export function perform(work: () => Promise<unknown>): void {
  work().then(refetchLive, (error: unknown) => showAtField(problemOf(error)) || toastProblem(problemOf(error)));
}

export interface Action<Input extends unknown[]> {
  run: (...input: Input) => void;
  busy: boolean;
  problem: Problem | null;
}

/**
 * Like `perform`, for a button that shows it is busy. With `inline`, the caller shows `problem` in the place of a toast.
 */
export function useAction<Input extends unknown[]>(
  work: (...input: Input) => Promise<unknown>,
  { inline = false }: { inline?: boolean } = {},
): Action<Input> {
  const { mutate, isPending, error } = useMutation(
    {
      mutationFn: async (start: () => Promise<unknown>) => {
        clearFieldProblem();
        try {
          await start();
        } catch (failure) {
          if (!showAtField(problemOf(failure))) throw failure;
        }
      },
      onSuccess: refetchLive,
      onError: (failure) => (inline ? undefined : toastProblem(problemOf(failure))),
    },
    queryClient,
  );
  return {
    run: (...input) => (isPending ? undefined : mutate(() => work(...input))),
    busy: isPending,
    problem: inline && error !== null ? problemOf(error) : null,
  };
}
