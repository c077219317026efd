import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { OrganizerFault, shellQuote } from '../../lib/index.ts';
import { UNMEASURED, type ExecResult, type ExecSpec, type Sandbox } from '../../sandbox/index.ts';
import { PLACES } from '../input/workspace.ts';
import { withArguments } from '../tool/with-arguments.ts';
import { bytesSchema, runInCompanion } from './run-script.ts';
import relayProgram from './test_relay.py?raw';

/** One call of `run_test`. Each exec of `sandbox` is run by that call, as a child of the tool. */
export interface TestRequest {
  id: string;
  sandbox: Sandbox;
  /** A folder of its own, in which `src` leads to the source. */
  work: string;
}

export interface TestAnswer {
  status: number;
  stdout: string;
  stderr: Buffer;
}

export interface TestRelayHooks {
  lifetimeSeconds: number;
  answer: (request: TestRequest) => Promise<TestAnswer>;
  onError: (error: unknown) => void;
}

const ranSchema = z.object({
  kind: z.literal('ran'),
  run: z.int(),
  status: z.int(),
  data: bytesSchema,
  stderr: bytesSchema,
});
const messageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ready') }),
  z.object({ kind: z.literal('asked'), run: z.int(), folder: z.string(), data: bytesSchema }),
  z.object({ kind: z.literal('gone'), run: z.int() }),
  ranSchema,
]);

const GONE = new Error('The tool has stopped waiting for its test.');

/** The judge's end of test_relay.py. */
export class TestRelay {
  private readonly sandbox: Sandbox;
  private readonly hooks: TestRelayHooks;
  private readonly orders = new PassThrough();
  /** Each live call, with what takes the outcome of its script. That gets null when the call is gone. */
  private readonly calls = new Map<number, (ran: z.infer<typeof ranSchema> | null) => void>();

  constructor(sandbox: Sandbox, hooks: TestRelayHooks) {
    this.sandbox = sandbox;
    this.hooks = hooks;
  }

  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        reject(error);
        if (!this.orders.writableEnded) this.hooks.onError(error);
      };
      runInCompanion(this.sandbox, {
        python: relayProgram,
        args: [this.sandbox.path(PLACES.testRuns)],
        schema: messageSchema,
        stdin: this.orders,
        timeoutSeconds: this.hooks.lifetimeSeconds,
        onMessage: (message) => {
          if (message.kind === 'ready') resolve();
          else if (message.kind === 'asked') void this.serve(message.run, message.data.toString(), message.folder);
          else if (message.kind === 'ran') this.calls.get(message.run)?.(message);
          else this.drop(message.run);
        },
      }).then(
        ({ complaint }) => fail(new OrganizerFault('engine-error', `A tool's tests could not be run. ${complaint}`)),
        fail,
      );
    });
  }

  stop(): void {
    for (const run of this.calls.keys()) this.drop(run);
    if (!this.orders.writableEnded) this.orders.end('null\n');
  }

  private drop(run: number): void {
    this.calls.get(run)?.(null);
    this.calls.delete(run);
  }

  private send(run: number, order: string, files: Record<string, Buffer | string>, limitBytes: number = 0): void {
    if (this.orders.writableEnded || this.orders.destroyed) return;
    const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]);
    this.orders.write(`${JSON.stringify({ run, order, files: encoded, limitBytes })}\n`);
  }

  private async exec(run: number, spec: ExecSpec): Promise<ExecResult> {
    const stdin = await buffer(Readable.from(spec.stdin ?? []));
    const variables = Object.entries(spec.env ?? {}).map((entry) => `export ${shellQuote(entry.join('='))}\n`);
    if (!this.calls.has(run)) throw GONE;
    const startedMs = performance.now();
    const ran = await new Promise<z.infer<typeof ranSchema> | null>((resolve) => {
      this.calls.set(run, resolve);
      const script = variables.join('') + withArguments(spec.script, spec.args ?? []);
      this.send(run, 'run', { script, stdin }, spec.outputLimitBytes);
    });
    if (ran === null) throw GONE;
    await spec.onStdout?.(ran.data);
    await spec.onStderr?.(ran.stderr);
    return { ending: 'exited', exitCode: ran.status, seconds: (performance.now() - startedMs) / 1000 };
  }

  private async serve(run: number, id: string, work: string): Promise<void> {
    this.calls.set(run, () => undefined);
    const sandbox: Sandbox = {
      path: (path) => this.sandbox.path(path),
      exec: (spec) => this.exec(run, spec),
      measure: () => Promise.resolve(UNMEASURED),
      cpuSeconds: () => Promise.resolve(null),
      sampleCpu: () => Promise.resolve(null),
      close: () => Promise.resolve(),
    };
    try {
      const { status, stdout, stderr } = await this.hooks.answer({ id, sandbox, work });
      this.send(run, String(status), { stdout, stderr });
    } catch (error) {
      if (error !== GONE) this.hooks.onError(error);
    }
  }
}
