import type { Architecture, Blobs, ImageSource, RunnerKind } from '../model/index.ts';

// Every method rejects with an `OrganizerFault` when the engine fails, and with the signal's reason when it is
// aborted. Whatever the code inside does, even killing every process that it can, is never a rejection.

export interface Image {
  /** Pins the content. */
  id: string;
  name: string;
  arch: Architecture;
  emulated: boolean;
  /** The engine that holds it, as shown to people. */
  engine: string;
}

export interface ImageRequest {
  source: ImageSource;
  /** Null for the engine's own. */
  arch: Architecture | null;
  blobs: Blobs;
  onProgress: (line: string) => void;
  signal: AbortSignal;
}

export interface SandboxFolder {
  /** Absolute. It starts empty, and programs in it can run. */
  path: string;
  sizeBytes: number;
  /** Then only the companion can write to it. */
  readOnly?: boolean;
}

export interface SandboxSpec {
  image: Image;
  /** An entry brought the image, so CPU time and memory are taken from the engine and never from its shell. */
  isEntrysImage?: boolean;
  /** With /tmp, which is also HOME, the only places that can be written. */
  folders: SandboxFolder[];
  tmpBytes: number;
  memoryBytes: number;
  cpus: number;
  /** Keeps the sandboxes of other slots off its CPUs, where the runner can and has enough. */
  ownCpus?: boolean;
  /** The same for the sandboxes of one job, such as an agent's and its feedback builds'. */
  slot?: string;
  processes: number;
  gpus: number;
  /** The sandbox ends by itself after this long, even if the judge has died. */
  lifetimeSeconds: number;
  /** A second container that shares the folders and loopback, that the first cannot signal, and that is not measured. */
  companion?: Image;
  /** Another sandbox waits for this one, so it must not wait for that one's CPUs. */
  borrowsCpus?: boolean;
  /** An equal one is likely to be asked for next, so the runner may start that one now. */
  isFollowed?: boolean;
  /** Told why `open` is taking long, as when a cluster is full. That time is nobody's to pay for. */
  onWait?: (reason: string) => void;
  signal: AbortSignal;
}

/** A returned promise holds the stream back. */
type OutputHandler = (chunk: Buffer) => void | Promise<void>;

export interface ExecSpec {
  /** Run by sh, with `args` as $1 and so on: that is how users' text stays text. */
  script: string;
  args?: string[];
  env?: Record<string, string>;
  /** Read while the script runs. Its end may never reach the script, so frame it by length. */
  stdin?: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  onStdout?: OutputHandler;
  onStderr?: OutputHandler;
  timeoutSeconds: number;
  /** Of both streams together. */
  outputLimitBytes: number;
  /** Execs in the companion may overlap with any other, and live at most until `close`. */
  inCompanion?: boolean;
}

export interface ExecResult {
  ending: 'exited' | 'timeout' | 'output-limit';
  /** 128 plus the signal for a killed script. Null when it was stopped, or when the code inside wrecked the sandbox. */
  exitCode: number | null;
  seconds: number;
}

/** Totals since `open`, from the kernel and not from anything that the code inside can write. */
export interface Measurement {
  cpuSeconds: number | null;
  peakMemoryBytes: number | null;
  oomKills: number | null;
  processLimitHits: number | null;
  /** One of its folders has no room left. */
  diskFull: boolean | null;
  method: string | null;
}

export type Consumption = Pick<Measurement, 'cpuSeconds' | 'peakMemoryBytes' | 'method'>;

export interface Sandbox {
  /** How scripts must spell an absolute path of the spec: as it is in a container, under a temporary folder on the host. */
  path(path: string): string;
  /** One at a time, the companion's aside. When it resolves, every process that it started is dead. */
  exec(spec: ExecSpec): Promise<ExecResult>;
  measure(): Promise<Measurement>;
  /** As `measure` gives it. It starts nothing inside, so it can be asked during an exec. */
  cpuSeconds(): Promise<number | null>;
  /** Never rejects. Removal may go on behind; `Runner.close` waits for it. */
  close(): Promise<void>;
}

export type Enforceable = 'network' | 'filesystem' | 'memory' | 'cpu' | 'processes' | 'disk';

export interface EngineSlots {
  /** As in `Image.engine`. */
  name: string;
  /** How many sandboxes it should hold at once when the organizer does not say. */
  slots: number;
}

export interface Runner {
  readonly kind: RunnerKind;
  /** The first is the main one, which takes whatever names no architecture. */
  readonly engines: readonly EngineSlots[];
  readonly enforces: readonly Enforceable[];
  /** Finds, pulls or builds it, once however many ask, and proves that it can run here. Starts nothing when it is cached. */
  prepareImage(request: ImageRequest): Promise<Image>;
  /** Whether `prepareImage` would answer at once, so that quick cases can go first. */
  hasImage(request: Pick<ImageRequest, 'source' | 'arch'>): Promise<boolean>;
  open(spec: SandboxSpec): Promise<Sandbox>;
  /** Removes what dead judges of this competition left behind, and nothing else. Returns how many. */
  sweep(): Promise<number>;
  close(): Promise<void>;
}
