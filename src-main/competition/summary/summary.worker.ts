import { createBirpc } from 'birpc';
import { parentPort, workerData } from 'node:worker_threads';
import { InProcessSummaryWorker } from './summary-worker.ts';
import { packError } from './thread-errors.ts';

const summaryWorker = new InProcessSummaryWorker(workerData as string);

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
