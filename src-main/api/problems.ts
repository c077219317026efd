import { HTTPException } from 'hono/http-exception';
import { codeOf, InputError, messageOf, OrganizerFault, type Problem } from '../lib/index.ts';

/** What to tell the user about anything that was thrown. A bug also goes to standard error, with its stack. */
export function explain(error: unknown): { status: 400 | 500; problem: Problem } {
  if (error instanceof InputError) return { status: 400, problem: error.problem };
  const problem = { file: null, line: null, cause: messageOf(error), cure: '' };
  if (error instanceof HTTPException) return { status: 400, problem };
  if (error instanceof OrganizerFault) return { status: 500, problem };
  if (codeOf(error) !== null && error instanceof Error && 'syscall' in error) {
    return {
      status: 500,
      problem: { ...problem, cause: `${problem.cause}.`, cure: 'Check the file, its permissions and the free space.' },
    };
  }
  console.error(error);
  return { status: 500, problem: { ...problem, cure: 'This is a bug in Patchcourt. Nothing stored is affected.' } };
}
