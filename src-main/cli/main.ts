#!/usr/bin/env node
import { CommanderError } from 'commander';
import { codeOf, InputError, OrganizerFault } from '../model/errors.ts';
import { EXIT, warn } from './output.ts';
import { makeProgram } from './program.ts';

// `patchcourt results | head` closes the pipe early, which is no error.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

/** What the system refuses, such as a folder that cannot be written, is no bug of ours. */
function isRefusal(error: unknown): error is Error {
  return /^(E[A-Z]+|SQLITE_(FULL|READONLY|CANTOPEN|BUSY|IOERR)\w*)$/.test(codeOf(error) ?? '');
}

try {
  await makeProgram().parseAsync();
} catch (error) {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.couldNotStart;
  if (error instanceof InputError || error instanceof OrganizerFault || isRefusal(error))
    warn(`patchcourt: ${error.message}`);
  else if (!(error instanceof CommanderError)) console.error('patchcourt: this is a bug; please report it.\n', error);
}
