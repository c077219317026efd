import { Worker } from 'node:worker_threads';
import { InputError, messageOf, workerPath, type Problem } from '../../lib/index.ts';
import { InProcessSummaryWorker, type SummaryWorker } from './summary-worker.ts';

export interface Request {
  id: number;
  method: keyof SummaryWorker;
  values: unknown[];
}

interface Failure {
  message: string;
  fields: object;
  problem: Problem | null;
}

export type Reply = { id: number; value: unknown } | { id: number; failure: Failure };

function revive({ message, fields, problem }: Failure): Error {
  return problem === null
    ? Object.assign(new Error(message), fields)
    : new InputError(problem.cause, problem.cure, problem);
}

function summaryWorkerInThread(folder: string): SummaryWorker {
  const worker = new Worker(workerPath('summary'), { workerData: folder });
  const waiting = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  let cause = 'The competition was closed.';
  worker.on('message', (reply: Reply) => waiting.get(reply.id)?.(reply));
  worker.on('error', (error) => (cause = `The folder is no longer being read (${messageOf(error)}).`));
  const ended = new Promise<void>((resolve) => worker.once('exit', () => resolve()));
  let hasEnded = false;
  const refusal = (id: number): Reply => ({
    id,
    failure: {
      message: cause,
      fields: {},
      problem: { file: null, line: null, cause, cure: 'Open the competition again.' },
    },
  });
  void ended.then(() => {
    hasEnded = true;
    for (const [id, settle] of waiting) settle(refusal(id));
  });

  async function ask<Value>(method: keyof SummaryWorker, ...values: unknown[]): Promise<Value> {
    const id = ++lastId;
    worker.postMessage({ id, method, values } satisfies Request);
    const reply = hasEnded ? refusal(id) : await new Promise<Reply>((resolve) => waiting.set(id, resolve));
    waiting.delete(id);
    if ('failure' in reply) throw revive(reply.failure);
    return reply.value as Value;
  }

  return {
    readInHaste: (reading) => ask('readInHaste', reading),
    readInFull: (reading) => ask('readInFull', reading),
    summarize: () => ask('summarize'),
    answer: (question, subject) => ask('answer', question, subject),
    // The thread answers by ending.
    close: () => ask<void>('close').catch(() => ended),
  };
}

/** A thread can only run the built program, so the sources, as tests load them, do the same work in place. */
export function startSummaryWorker(folder: string): SummaryWorker {
  return import.meta.url.endsWith('.ts') ? new InProcessSummaryWorker(folder) : summaryWorkerInThread(folder);
}
