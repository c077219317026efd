import { InputError, messageOf, type Problem } from '../../lib/index.ts';

// An error loses its class and its own fields (such as `code`) between threads. Its `cause` survives, and carries them.
interface Details {
  fields?: object;
  problem?: Problem & { field?: string };
}

export function packError(error: unknown): Error {
  const cause: Details =
    error instanceof InputError
      ? { problem: { ...error.problem, field: error.field } }
      : { fields: error instanceof Error ? { ...error, stack: error.stack } : {} };
  return new Error(messageOf(error), { cause });
}

export function unpackError({ message, cause }: Error): Error {
  const { fields, problem } = (cause ?? {}) as Details;
  return problem ? new InputError(problem.cause, problem.cure, problem) : Object.assign(new Error(message), fields);
}
