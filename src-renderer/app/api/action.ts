import { useMutation } from '@tanstack/react-query';
import type { Problem } from '../../../src-main/lib/index.ts';
import { toastProblem } from '../../components/dialogs/toast.tsx';
import { clearFieldProblem, showAtField } from '../forms/field-problem.ts';
import { problemOf } from './client.ts';
import { queryClient, refetchLive } from './query-client.ts';

/** Does something that a user asked for. A failure becomes a toast. */
export function perform(work: () => Promise<unknown>): void {
  work().then(refetchLive, (error: unknown) => toastProblem(problemOf(error)));
}

export interface Action<Input extends unknown[]> {
  run: (...input: Input) => void;
  busy: boolean;
  problem: Problem | null;
}

/**
 * Like `perform`, for a button that shows it is busy. A refusal that names a field on the screen appears at that field.
 * Any other becomes a toast, or with `inline` the `problem` that the caller shows.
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
