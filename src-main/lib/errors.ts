import type { FaultReason } from './fault-reasons.ts';

/** Something wrong in what a user wrote or asked for, and how to mend it. */
export interface Problem {
  /** Relative to the competition folder where there is one. */
  file: string | null;
  line: number | null;
  cause: string;
  cure: string;
}

export function describeProblem({ file, line, cause, cure }: Problem): string {
  const place = file === null ? '' : `${file}${line === null ? '' : `:${line}`}: `;
  return `${place}${cause} ${cure}`.trim();
}

/** The work could not start. The command line exits 2 and the API answers 400. */
export class InputError extends Error {
  readonly problem: Problem;
  /** The key of the field at fault in the console's form, with dots between the steps of a path. */
  field: string | undefined;

  constructor(cause: string, cure: string, place: { file?: string | null; line?: number | null; field?: string } = {}) {
    const problem = { file: place.file ?? null, line: place.line ?? null, cause, cure };
    super(describeProblem(problem));
    this.name = 'InputError';
    this.problem = problem;
    this.field = place.field;
  }
}

/** Whatever `work` refuses is shown at this field of the console's form. */
export async function atField<Result>(field: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) error.field ??= field;
    throw error;
  }
}

/** The engine, an image, the emulator, the disk or the case is at fault. Nothing an entry does may gain by it. */
export class OrganizerFault extends Error {
  readonly reason: FaultReason;
  /** What the tool at fault printed, for the log. */
  readonly output: Buffer | undefined;
  /** An entry could have brought it about, so its case must stay in the team's denominator. */
  readonly mayBeProvoked: boolean;

  constructor(
    reason: FaultReason,
    message: string,
    options?: ErrorOptions & { output?: Buffer; mayBeProvoked?: boolean },
  ) {
    super(message, options);
    this.name = 'OrganizerFault';
    this.reason = reason;
    this.output = options?.output;
    this.mayBeProvoked = options?.mayBeProvoked ?? false;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or library error, such as `ENOENT`. */
export function codeOf(error: unknown): string | null {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : null;
}
