#!/usr/bin/env node
import { CommanderError } from 'commander';
import { codeOf, InputError } from '../lib/index.ts';
import { asOrganizerFault } from '../trial/index.ts';
import { EXIT, warn } from './print/output.ts';
import { makeProgram } from './program.ts';

// `patchcourt results | head` closes the pipe early, which is no error.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

/** What the system refuses, such as a folder that cannot be written, is no bug of ours. */
function isRefusal(error: unknown): error is Error {
  return /^(E[A-Z]+|SQLITE_(READONLY|CANTOPEN|BUSY)\w*)$/.test(codeOf(error) ?? '');
}

try {
  await makeProgram().parseAsync();
} catch (error) {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.couldNotStart;
  const known = asOrganizerFault(error) ?? (error instanceof InputError || isRefusal(error) ? error : null);
  if (known !== null) warn(`patchcourt: ${known.message}`);
  else if (!(error instanceof CommanderError)) console.error('patchcourt: this is a bug; please report it.\n', error);
}
