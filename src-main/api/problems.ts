import { HTTPException } from 'hono/http-exception';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { codeOf, InputError, messageOf, OrganizerFault, type Problem } from '../lib/index.ts';

/** A problem as the console shows it. */
export interface ScreenProblem extends Problem {
  /** The key of the form's field that is at fault, with dots between the steps of a path. */
  field?: string;
}

export const UPLOAD_PREFIX = 'patchcourt-upload-';

const DRAFT = /^\.patchcourt[\\/]drafts[\\/]draft-\w{6}[\\/]new[\\/]?/;

/** Cuts each `start` out of a text, along with what `rest` matches after it. */
function cut(text: string, start: string, rest: RegExp): string {
  const [head = '', ...tails] = text.split(start);
  return head + tails.map((tail) => tail.replace(rest, '')).join('');
}

/** A path reads from the competition's folder, or from what was dropped, and never from a temporary folder. */
function shortenPaths(text: string, folder: string | undefined): string {
  const dropped = cut(text, join(tmpdir(), UPLOAD_PREFIX), /^\w{6}[\\/]?/);
  return folder === undefined ? dropped : cut(dropped, folder + sep, DRAFT);
}

function classify(error: unknown): { status: 400 | 500; problem: ScreenProblem } {
  if (error instanceof InputError) return { status: 400, problem: { ...error.problem, field: error.field } };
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

/**
 * What to tell the user about anything that was thrown while the competition in `folder` was open. A bug also goes to
 * standard error, with its stack.
 */
export function explain(error: unknown, folder?: string): { status: 400 | 500; problem: ScreenProblem } {
  const { status, problem } = classify(error);
  const file = shortenPaths(problem.file ?? '', folder) || null;
  return { status, problem: { ...problem, file, cause: shortenPaths(problem.cause, folder) } };
}
