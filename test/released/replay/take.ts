// One pass through a script: it asks the built command and its server, and keeps each answer under the step's name.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse as parseCsv } from 'csv-parse/sync';
import { fromBuffer, type ZipFile } from 'yauzl';
import { startPatchcourt } from '../../support/cli.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { writeFiles } from '../../support/files/write-files.ts';
import { maskEvaluator } from './masks.ts';
import { FIXTURES, isMap } from './pinned.ts';

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z/g;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const PATIENCE_MS = 120_000;

interface Step {
  /** The exit status or the HTTP status, where it is not that of success. */
  status?: number;
  /** Puts marks in place of what varies in this answer alone. */
  mask?: (answer) => unknown;
}

async function namesInZip(bytes: Buffer) {
  const zip = await new Promise<ZipFile>((resolve, reject) =>
    fromBuffer(bytes, (error, opened) => (error ? reject(error) : resolve(opened))),
  );
  const names: Record<string, true> = {};
  zip.on('entry', ({ fileName }) => (names[fileName] = true));
  await new Promise((resolve, reject) => zip.on('end', resolve).on('error', reject));
  return names;
}

/** A zip is known by its files' names, and what is laid out for the eye by not being empty. */
async function contentOf(name: string, bytes: Buffer) {
  if (name.endsWith('.json')) return JSON.parse(bytes.toString());
  if (name.endsWith('.csv')) return parseCsv(bytes, { columns: true, bom: true });
  if (name.endsWith('.zip')) return namesInZip(bytes);
  return /\.(txt|log)$/.test(name) ? bytes.toString().split('\n') : { isEmpty: bytes.length === 0 };
}

export class Take {
  readonly steps: Record<string, { status: number; answer: unknown }> = {};
  /** Steps whose status is not the one that the script expects. */
  readonly surprises: string[] = [];
  readonly scratch: string;
  readonly env: Record<string, string>;
  /** Texts of this machine or this pass, and their marks. */
  readonly marks = new Map<string, string>();
  /** Puts a mark in place of a field's value, throughout the script. */
  maskField: (key: string, value: unknown) => unknown = (_key, value) => value;
  readonly #started = new Date().toISOString();

  constructor(scratch: string) {
    this.scratch = realpathSync(scratch);
    this.env = { PATCHCOURT_HOME: this.path('home'), DOCKER_CONFIG: this.path('home'), TZ: 'UTC' };
    for (const name of ['MODEL_BASE_URL', 'MODEL_KEY', 'PACKAGE_INDEX_URL', 'WHEELS_FOLDER'])
      this.env[`PATCHCOURT_${name}`] = '';
    this.marks.set(this.scratch, '<scratch>');
  }

  path(name: string) {
    return join(this.scratch, name);
  }

  write(name: string, files: Record<string, string>) {
    writeFiles(this.path(name), files);
    return this.path(name);
  }

  /** Times that a fixture stores are older than the pass, and stay. */
  #normalise(value: unknown, key = ''): unknown {
    const masked = this.maskField(key, value);
    if (masked !== value) return masked;
    if (Array.isArray(value)) return value.map((item) => this.#normalise(item, key));
    if (isMap(value)) return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, this.#normalise(v, k)]));
    if (typeof value !== 'string') return value;
    return [...this.marks]
      .reduce((text, [own, mark]) => text.replaceAll(own, mark), value)
      .replace(TIME, (time) => (time >= this.#started && time <= new Date().toISOString() ? '<time>' : time))
      .replace(UUID, '<uuid>');
  }

  keep(subject: string, status: number, answer: unknown, { status: expected, mask }: Step) {
    let name = subject;
    for (let count = 2; name in this.steps; count++) name = `${subject} #${count}`;
    if (status !== expected) this.surprises.push(`${name} gave ${status}: ${JSON.stringify(answer).slice(0, 500)}`);
    const normal = maskEvaluator(this.#normalise(answer));
    this.steps[name] = { status, answer: mask && status === expected ? mask(normal) : normal };
  }

  /** Runs a command whose answer is not kept. */
  async prepare(...args: string[]) {
    const { status, stderr } = await startPatchcourt(args, this.env).ended;
    if (status !== 0) throw new Error(`patchcourt ${args.join(' ')} exited with ${status}: ${stderr}`);
  }

  async cli(command: string, args: string[], step: Step = {}) {
    const ended = await startPatchcourt([...command.split(' '), ...args, '--json'], this.env).ended;
    const answer = ended.stdout === '' ? { stderr: ended.stderr } : ended.json();
    this.keep(command, ended.status, answer, { status: 0, ...step });
    return answer;
  }

  async serve(folder: string, work: (api: Api) => Promise<void>) {
    const { child, output, ended } = startPatchcourt(['serve', folder], this.env);
    try {
      const { origin, searchParams } = await new Promise<URL>((resolve, reject) => {
        child.stdout.on('data', () => output.stdout.includes('\n') && resolve(new URL(output.stdout.trim())));
        void ended.then(({ stderr }) => reject(new Error(stderr)));
      });
      const authorization = `Bearer ${searchParams.get('token')}`;
      await work(
        new Api(this, (path, init) => fetch(origin + path, { ...init, headers: { ...init.headers, authorization } })),
      );
    } finally {
      child.kill();
      await ended;
    }
  }
}

export class Api {
  readonly #take: Take;
  readonly #fetch: (path: string, init: RequestInit) => Response | Promise<Response>;

  constructor(take: Take, fetch: (path: string, init: RequestInit) => Response | Promise<Response>) {
    this.#take = take;
    this.#fetch = fetch;
  }

  /** `values` fill the route's parameters; the rest are the query, or the body of a request that has no `upload`. */
  #send(route: string, values: Record<string, unknown>, upload?: string | Buffer) {
    const [method, pattern] = route.split(' ');
    const rest = { ...values };
    const path = pattern.replace(/:(\w+)/g, (_, name) => (delete rest[name], String(values[name])));
    if (method === 'GET' || upload !== undefined)
      return this.#fetch(`/api/${path}?${new URLSearchParams(rest)}`, { method, body: upload });
    const headers = { 'content-type': 'application/json' };
    return this.#fetch(`/api/${path}`, { method, headers, body: JSON.stringify(rest) });
  }

  async #read(response: Response) {
    const [, encoded] = /filename\*=UTF-8''(.*)/.exec(response.headers.get('content-disposition') ?? '') ?? [];
    const bytes = await buffer(response.body);
    if (encoded === undefined) return contentOf(response.status === 404 ? 'missing.txt' : 'answer.json', bytes);
    const file = decodeURIComponent(encoded);
    return Object.defineProperty({ file, content: await contentOf(file, bytes) }, 'bytes', { value: bytes });
  }

  async #settled(route: string, values: Record<string, unknown>, isDone = (answer) => answer?.checking !== true) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
      const response = await this.#send(route, values);
      const answer = await this.#read(response);
      if (!response.ok || isDone(answer)) return { status: response.status, answer };
    }
    throw new Error(`${route} did not settle.`);
  }

  /** Asks without keeping the answer, until it is done. */
  async peek(route: string, values = {}, isDone?: (answer) => boolean) {
    return (await this.#settled(route, values, isDone)).answer;
  }

  async ask(route: string, values = {}, step: Step = {}) {
    const { status, answer } = await this.#settled(route, values);
    this.#take.keep(route, status, answer, { status: 200, ...step });
    return answer;
  }

  /** Drops files as the page does, and gives the place. */
  async drop(files: Record<string, string | Buffer>, { isKept = false } = {}) {
    const call = (route: string, values = {}) => (isKept ? this.ask(route, values) : this.peek(route, values));
    const { id } = await call('POST places/uploads');
    for (const [path, content] of Object.entries(files)) {
      const response = await this.#send('PUT places/uploads/:id', { id, path, modifiedMs: 1e12 }, content);
      const answer = await this.#read(response);
      if (isKept) this.#take.keep('PUT places/uploads/:id', response.status, answer, { status: 200 });
    }
    return (await call('POST places/uploads/:id/finish', { id })).id;
  }

  /** The events up to the first of a kind. `start` is called once the stream is open. */
  async events(lastKind: string, start: () => Promise<unknown> = async () => null) {
    const response = await this.#send('GET session/events', {});
    const events = [];
    let [text, started] = ['', null];
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      await (started ??= start());
      const messages = (text + chunk).split('\n\n');
      text = messages.pop();
      events.push(...messages.map((message) => JSON.parse(message.replace(/^data: /, ''))));
      const last = events.findIndex(({ kind }) => kind === lastKind);
      if (last >= 0) return events.slice(0, last + 1);
    }
    throw new Error(`The events ended before "${lastKind}".`);
  }
}

export type Script = (take: Take, fixture: string) => Promise<void>;

export async function play(script: Script, version: string) {
  const take = new Take(scratchFolder());
  try {
    await script(take, join(FIXTURES, version));
  } catch (error) {
    throw new Error(['The script broke off.', ...take.surprises].join('\n'), { cause: error });
  }
  return take;
}
