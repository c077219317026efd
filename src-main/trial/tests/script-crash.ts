import type { StepRun } from '../driver/step.ts';

const SHELL_CANNOT_RUN = [126, 127];
// A shell reports death by signal N as the status 128 + N.
const SIGNAL_BASE = 128;
const LAST_SIGNAL = 64;
const READ_BYTES = 64 * 1024;

// The exception's name starts the first unindented line after a stack frame.
const PYTHON_EXCEPTION = /^ +File ".*", line \d+.*\n(?: .*\n|\n)*([A-Za-z_][\w.]*)(?::|$)/gm;
const NODE_STACK = /^Node\.js v\d+\.|^ {4}at .*:\d+:\d+\)?(?: \{)?$/m;
const PERL_DEATH = /(?: at \S+ line \d+(?:, <\S*> (?:line|chunk) \d+)?| due to compilation errors)\.\s*$/;
const OTHER_EXCEPTIONS = [
  { pattern: /^Exception in thread "main" (?!java\.lang\.AssertionError)/m, name: 'an uncaught Java exception' },
  { pattern: /^\S+:\d+:in [`'].*\([A-Z][\w:]*\)$/m, name: 'an uncaught Ruby exception' },
  { pattern: /^goroutine \d+ \[running\]:$/m, name: 'a Go panic' },
  { pattern: /^thread 'main' (?:\(\d+\) )?panicked at (?!'assertion|.*\nassertion)/m, name: 'a Rust panic' },
];
const SHELL_TROUBLE = [
  { pattern: /^\S+: (?:line )?\d+: \S+: (?:command )?not found$/m, cause: 'called a program that the image lacks' },
  { pattern: /^\S+: can't open file |^Can't open perl script /m, cause: 'called a script that is not there' },
  {
    pattern: /^\S+: (?:line )?\d+: (?:Syntax error:|syntax error(?::| near unexpected))/m,
    cause: 'has a syntax error',
  },
  { pattern: /^(?:\S+: line \d+: +\d+ )?(?:Segmentation fault|Bus error)/m, cause: 'called a program that crashed' },
  { pattern: /^\S+: (?:line )?\d+: \S+: (?:parameter not set|unbound variable)$/m, cause: 'used an unset variable' },
  {
    pattern: /^\S+: (?:line )?\d+: (?:arithmetic expression: |.*: division by 0 )/m,
    cause: 'failed in its arithmetic',
  },
];

/** A failed assertion is how many scripts say no, so it is no crash. */
function findException(exitCode: number, errors: string): string | null {
  const python = [...errors.matchAll(PYTHON_EXCEPTION)].at(-1)?.[1];
  if (python !== undefined) return python === 'AssertionError' ? null : `an uncaught Python exception (${python})`;
  if (NODE_STACK.test(errors)) return /^AssertionError\b/m.test(errors) ? null : 'an uncaught Node exception';
  const other = OTHER_EXCEPTIONS.find(({ pattern }) => pattern.test(errors));
  if (other !== undefined) return other.name;
  // Perl's warnings end in the same words, but its `die` exits with 255 or an error number, and not with 1.
  return exitCode !== 1 && PERL_DEATH.test(errors) ? 'an uncaught Perl exception' : null;
}

/**
 * How a checker or a validator failed to answer, as a sentence about "It". Null if it said yes or no. Interpreters exit
 * with 1 or 255 on a crash, as scripts do to say no, so only their standard error tells the two apart.
 */
export function findCrash({ exitCode, limit, stderr }: Pick<StepRun, 'exitCode' | 'limit' | 'stderr'>): string | null {
  if (limit?.reason === 'driver-killed' || (limit === null && exitCode === null)) return 'It was killed.';
  if (limit !== null) return limit.message.replace(/^The tests?\b/, 'It');
  if (exitCode === null || exitCode === 0) return null;
  if (SHELL_CANNOT_RUN.includes(exitCode))
    return `It, or a program that it calls, cannot be run in the case's image (status ${exitCode}).`;
  if (exitCode > SIGNAL_BASE && exitCode <= SIGNAL_BASE + LAST_SIGNAL)
    return `It was killed by signal ${exitCode - SIGNAL_BASE}.`;
  const errors = stderr.subarray(-READ_BYTES).toString('utf8');
  const exception = findException(exitCode, errors);
  if (exception !== null) return `It ended with ${exception}.`;
  const trouble = SHELL_TROUBLE.find(({ pattern }) => pattern.test(errors));
  return trouble === undefined ? null : `It ${trouble.cause}.`;
}
