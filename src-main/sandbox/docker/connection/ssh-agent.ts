import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { Agent } from 'node:http';
import { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import pLimit from 'p-limit';
import { codeOf } from '../../../lib/index.ts';

// sshd starts to drop connections when ten are logging in at once.
const LOGINS_AT_ONCE = 6;
const LOGIN_SECONDS = 15;
const IDLE_CONNECTIONS = 8;
const COMPLAINT_CHARACTERS = 1000;
// An unknown or changed host key is an error, never a prompt. A dead connection is noticed before an order to a
// supervisor times out.
const OPTIONS = [
  ...['BatchMode=yes', 'StrictHostKeyChecking=yes', 'ForwardAgent=no', 'ClearAllForwardings=yes'],
  ...[`ConnectTimeout=${LOGIN_SECONDS}`, 'ServerAliveInterval=10', 'ServerAliveCountMax=3', 'LogLevel=ERROR'],
];

/** The address's path, if it has one, is the engine's socket on that machine. */
export function sshArguments(url: URL, configFile: string | null): string[] {
  const socket = url.pathname.length > 1 ? url.pathname : null;
  if (socket !== null && !/^[\w./@-]+$/.test(socket)) throw new Error("the socket's path has odd characters");
  if (url.password !== '') throw new Error('ssh logs in with a key, not a password');
  return [
    ...(configFile === null ? [] : ['-F', configFile]),
    ...OPTIONS.flatMap((option) => ['-o', option]),
    ...(url.username === '' ? [] : ['-l', decodeURIComponent(url.username)]),
    ...(url.port === '' ? [] : ['-p', url.port]),
    ...['-T', '--', url.hostname.replace(/^\[|\]$/g, ''), 'docker'],
    ...(socket === null ? [] : ['--host', `unix://${socket}`]),
    ...['system', 'dial-stdio'],
  ];
}

/** One run of ssh, with as much of a socket as an HTTP agent uses. */
class SshConnection extends Duplex {
  private readonly login: Promise<ChildProcessWithoutNullStreams | null>;
  private child: ChildProcessWithoutNullStreams | null = null;

  constructor(args: string[], inTurn: (login: () => Promise<void>) => unknown) {
    super({ allowHalfOpen: false });
    this.login = new Promise((resolve) => {
      inTurn(async () => {
        const child = this.destroyed ? null : this.start(args);
        resolve(child);
        if (child !== null) await new Promise((done) => child.once('close', done).stdout.once('data', done));
      });
    });
  }

  override _read(): void {
    this.child?.stdout.resume();
  }

  override _write(chunk: Buffer, _: BufferEncoding, done: () => void): void {
    // Why a write failed is told when ssh exits.
    void this.login.then((child) => child?.stdin.write(chunk, () => done()));
  }

  override _final(done: () => void): void {
    void this.login.then((child) => child?.stdin.end(() => done()));
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.child?.kill();
    this.child?.stdout.destroy();
    done(error);
  }

  ref(): void {
    for (const handle of this.handles()) handle.ref();
  }

  unref(): void {
    for (const handle of this.handles()) handle.unref();
  }

  setKeepAlive(): void {}

  setNoDelay(): void {}

  setTimeout(): void {}

  private handles(): { ref(): unknown; unref(): unknown }[] {
    return this.child === null ? [] : [this.child, ...this.child.stdio.filter((pipe) => pipe instanceof Socket)];
  }

  private start(args: string[]): ChildProcessWithoutNullStreams {
    // Its own process group, so that Ctrl-C leaves the judge a way to clean up.
    const child = spawn('ssh', args, { windowsHide: true, detached: process.platform !== 'win32' });
    let complaint = '';
    let hasAnswered = false;
    child.stdin.on('error', () => undefined);
    child.stderr.on(
      'data',
      (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-COMPLAINT_CHARACTERS)),
    );
    child.stdout.on('data', (chunk: Buffer) => {
      hasAnswered = true;
      if (!this.push(chunk)) child.stdout.pause();
    });
    child.stdout.on('end', () => hasAnswered && this.push(null));
    child.on('error', (error) => this.destroy(codeOf(error) === 'ENOENT' ? new Error('ssh is not installed') : error));
    child.on('close', () => hasAnswered || this.destroy(new Error(complaint.trim() || 'ssh ended with no answer')));
    return (this.child = child);
  }
}

/**
 * Reaches an engine as the docker command does, through the user's own ssh, keys and known hosts. The user's ssh
 * configuration applies, so jump hosts work and `ControlMaster` saves a login for each command.
 */
export function sshAgent(args: string[]): Agent {
  const inTurn = pLimit(LOGINS_AT_ONCE);
  const agent = new Agent({ keepAlive: true, maxFreeSockets: IDLE_CONNECTIONS });
  return Object.assign(agent, { createConnection: () => new SshConnection(args, inTurn) });
}
