import { createBirpc } from 'birpc';
import { parentPort, workerData } from 'node:worker_threads';
import type { Queries } from './queries.ts';
import { InProcessSummaryWorker } from './summary-worker.ts';
import { packError } from './thread-errors.ts';

/** The worker thread's side of `startSummaryWorker`. */
export function serveSummaries(queries: Queries): void {
  const summaryWorker = new InProcessSummaryWorker(workerData as string, queries);
  createBirpc(summaryWorker, {
    post: (message) => parentPort?.postMessage(message),
    on: (receive) => parentPort?.on('message', receive),
    resolver:
      (name, method) =>
      async (...values) => {
        try {
          return await method.apply(summaryWorker, values);
        } catch (error) {
          throw packError(error);
        } finally {
          // This ends only the thread, and any reading with it. Terminating it from outside could stop it inside SQLite.
          if (name === 'close') process.exit();
        }
      },
  });
}
