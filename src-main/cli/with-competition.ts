import { Competition } from '../competition/index.ts';
import { InputError } from '../lib/index.ts';
import { warn } from './print/output.ts';

export async function withCompetition<Result>(
  folder: string,
  work: (competition: Competition) => Promise<Result>,
): Promise<Result> {
  const competition = Competition.open(folder);
  try {
    return await work(competition);
  } finally {
    await competition.close();
  }
}

/** The first Ctrl-C aborts the signal, so that the work can clean up; the second ends the process. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const stopListening = (): void => void process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  const interrupt = (): void => {
    stopListening();
    warn('Stopping. What is already judged is kept.');
    controller.abort();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted || !(error instanceof Error) || error.name !== 'AbortError') throw error;
    throw new InputError('The command was stopped before it had finished.', 'Run it again to finish it.');
  } finally {
    stopListening();
  }
}
