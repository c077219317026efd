import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { basename, join } from 'node:path';
import type { Readable } from 'node:stream';
import { messageOf, nextTurn, OrganizerFault, within } from '../../lib/index.ts';
import type { ExecResult, ExecSpec, Measurement, Sandbox, SandboxSpec } from '../sandbox.ts';
import { loginVariables } from '../supervision/account.ts';
import { UNMEASURED } from '../supervision/cgroup.ts';
import { ExecStreams } from '../supervision/streams.ts';
import { killMarked, killQuietly, MARK_VARIABLE } from './strays.ts';
import wrapper from './wrapper.sh?raw';
import { shellScript } from '../shell-script.ts';
import type { CpuSample } from '../cpu/cpu-sample.ts';
import { sampleHost } from './sample-host.ts';

const WRAPPER = shellScript(wrapper);
const DRAIN_SECONDS = 10;
const STOPPED_DRAIN_SECONDS = 2;

export class HostSandbox implements Sandbox {
  private readonly folder: string;
  private readonly spec: SandboxSpec;
  private readonly remove: () => void;
  private readonly endsAtMs: number;
  private readonly groups = new Set<number>();
  private readonly onAbort = (): void => void this.close();
  private execs = 0;
  private closed = false;

  constructor(folder: string, spec: SandboxSpec, remove: () => void) {
    this.folder = folder;
    this.spec = spec;
    this.remove = remove;
    this.endsAtMs = performance.now() + spec.lifetimeSeconds * 1000;
    spec.signal.addEventListener('abort', this.onAbort);
  }

  path(path: string): string {
    return join(this.folder, 'root', path);
  }

  async exec(spec: ExecSpec): Promise<ExecResult> {
    // Forking a large process holds this thread for milliseconds.
    await nextTurn();
    this.spec.signal.throwIfAborted();
    if (this.closed) return { ending: 'exited', exitCode: null, seconds: 0 };
    const mark = `${basename(this.folder)}.${this.execs++}.`;
    const tmp = this.path('/tmp');
    const login = this.spec.hasAccount && loginVariables(process.env.USER ?? process.env.LOGNAME ?? 'nobody');
    const child = spawn('sh', ['-c', WRAPPER, spec.script, MARK_VARIABLE, mark, ...(spec.args ?? [])], {
      cwd: this.path('/'),
      env: { PATH: process.env.PATH, HOME: tmp, TMPDIR: tmp, ...login, ...spec.env },
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      detached: true,
    });
    const { pid } = child;
    if (pid === undefined) {
      const [error] = (await once(child, 'error')) as unknown[];
      throw new OrganizerFault('engine-error', `This machine could not start sh: ${messageOf(error)}`);
    }
    this.groups.add(pid);
    const startedMs = performance.now();
    const timeoutSeconds = Math.max(0, Math.min(spec.timeoutSeconds, (this.endsAtMs - startedMs) / 1000));
    const streams = new ExecStreams({ ...spec, timeoutSeconds });
    streams.feed(child.stdin);
    const carry = async (name: 'stdout' | 'stderr'): Promise<void> => {
      for await (const chunk of child[name] as AsyncIterable<Buffer>) await streams.deliver(name, chunk);
    };
    const output = Promise.allSettled([carry('stdout'), carry('stderr')]);
    const status = new Promise<number | null>((resolve) => {
      const report = child.stdio[3] as Readable;
      report.on('error', () => undefined).once('data', (line: Buffer) => resolve(parseInt(line.toString(), 10)));
      child.once('exit', (_, signal) => signal !== null && resolve(128 + constants.signals[signal]));
    });
    try {
      const ending = await streams.ending(status, this.spec.signal);
      const seconds = (performance.now() - startedMs) / 1000;
      await killMarked(mark);
      await within(ending === 'exited' ? DRAIN_SECONDS : STOPPED_DRAIN_SECONDS, output);
      return streams.conclude(ending, ending === 'exited' && !this.closed ? await status : null, seconds);
    } finally {
      streams.discard();
      killQuietly(-pid);
      this.groups.delete(pid);
      for (const pipe of child.stdio) pipe?.destroy();
      await killMarked(mark);
    }
  }

  /** The host runner measures nothing, since the code under test could forge any figure. */
  measure(): Promise<Measurement> {
    return Promise.resolve(UNMEASURED);
  }

  cpuSeconds(): Promise<number | null> {
    return Promise.resolve(null);
  }

  sampleCpu(): Promise<CpuSample | null> {
    return Promise.resolve(sampleHost(`${basename(this.folder)}.`));
  }

  close(): Promise<void> {
    if (!this.closed) {
      this.closed = true;
      this.spec.signal.removeEventListener('abort', this.onAbort);
      for (const pid of this.groups) killQuietly(-pid);
      this.remove();
    }
    return Promise.resolve();
  }
}
