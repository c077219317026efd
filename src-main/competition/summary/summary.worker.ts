import { parentPort, workerData } from 'node:worker_threads';
import { InputError, messageOf } from '../../lib/index.ts';
import { InProcessSummaryWorker } from './summary-worker.ts';
import type { Reply, Request } from './worker-thread.ts';

const summaryWorker = new InProcessSummaryWorker(workerData as string);

async function answer({ id, method, values }: Request): Promise<Reply> {
  try {
    return {
      id,
      value: await (Reflect.apply(summaryWorker[method].bind(summaryWorker), undefined, values) as Promise<unknown>),
    };
  } catch (error) {
    // An error crosses threads without its class and its own fields.
    const fields = error instanceof Error ? { ...error, stack: error.stack } : {};
    return {
      id,
      failure: { message: messageOf(error), fields, problem: error instanceof InputError ? error.problem : null },
    };
  }
}

parentPort?.on('message', (request: Request) => {
  // Exiting ends only this thread, and with it any reading. Being terminated from outside could stop it inside SQLite.
  void answer(request).then((reply) => (request.method === 'close' ? process.exit() : parentPort?.postMessage(reply)));
});
