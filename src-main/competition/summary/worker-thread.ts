import { createBirpc } from 'birpc';
import { Worker } from 'node:worker_threads';
import { InputError, messageOf, workerPath } from '../../lib/index.ts';
import type { Queries } from './queries.ts';
import { InProcessSummaryWorker, type SummaryWorker } from './summary-worker.ts';
import { unpackError } from './thread-errors.ts';

function summaryWorkerInThread(folder: string): SummaryWorker {
  const worker = new Worker(workerPath('summary'), { workerData: folder });
  const rpc = createBirpc<SummaryWorker>(
    {},
    // No timeout: a large folder takes minutes to read.
    { post: (message) => worker.postMessage(message), on: (receive) => worker.on('message', receive), timeout: -1 },
  );
  let whyEnded = 'The competition was closed.';
  worker.on('error', (error) => (whyEnded = `The folder is no longer being read (${messageOf(error)}).`));
  const ended = new Promise((resolve) => worker.once('exit', resolve)).then(() => rpc.$close());
  const rethrow = (error: Error): never => {
    throw rpc.$closed ? new InputError(whyEnded, 'Open the competition again.') : unpackError(error);
  };

  return {
    read: () => rpc.read().catch(rethrow),
    inputs: () => rpc.inputs().catch(rethrow),
    summarize: () => rpc.summarize().catch(rethrow),
    query: (name, input) => rpc.query(name, input).catch(rethrow),
    // The thread exits instead of replying.
    close: () => rpc.close().catch(() => ended),
  };
}

/** A thread can only run the built program. Tests load the sources, so there the same work is done on the main thread. */
export function startSummaryWorker(folder: string, queries: Queries): SummaryWorker {
  return import.meta.url.endsWith('.ts') ? new InProcessSummaryWorker(folder, queries) : summaryWorkerInThread(folder);
}
