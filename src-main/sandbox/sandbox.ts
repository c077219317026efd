import type { Architecture, Blobs, ImageSource, RunnerKind } from '../model/index.ts';
import type { CpuSample } from './cpu/cpu-sample.ts';
import type { KeptSource } from './kept-source/kept-source.ts';

// Every method rejects with an `OrganizerFault` when the engine fails, and with the signal's reason when it is
// aborted. Whatever the code inside does, even killing every process that it can, is never a rejection.

export interface Image {
  /** Pins the content. */
  id: string;
  /** Set if the engine knows the image by another id, as Docker's containerd store does. */
  engineId?: string;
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
  /** Only the companion can write to a read-only folder. */
  readOnly?: boolean;
}

/** Writable folders that lie on the machine's disk, so that their files do not count as memory. */
export interface SandboxDisk {
  /** /tmp, or among the spec's `folders`. */
  paths: string[];
  /** Of all of them together, in place of their own sizes. */
  sizeBytes: number;
}

export interface SandboxSpec {
  image: Image;
  /** An entry brought the image, so CPU time and memory are taken from the engine and never from its shell. */
  isEntrysImage?: boolean;
  /** These folders and /tmp, which is also HOME, are the only places that can be written. */
  folders: SandboxFolder[];
  tmpBytes: number;
  /** Not for a sandbox with a companion. */
  disk?: SandboxDisk;
  /** A large source, which the runner may keep on its engine for `unpackKept`. Only Docker and Podman do. */
  keptSource?: KeptSource;
  /** The user gets a name, /tmp as its home and a shell in /etc/passwd, whatever the image says. */
  hasAccount?: boolean;
  /**
   * Lets the code, as root with no capabilities, also write this much anywhere in its image. It needs a companion and
   * `isEntrysImage`, since the code can replace the shell. A cluster does not offer it.
   */
  writableImageBytes?: number;
  memoryBytes: number;
  cpus: number;
  /** Reserves CPUs for this sandbox's slot, if the runner can do so and has enough free. */
  ownCpus?: boolean;
  /** Sandboxes of one job, such as an agent and its feedback builds, name the same slot and share its CPUs. */
  slot?: string;
  processes: number;
  gpus: number;
  /** Only for a benchmark's set-up at import, if the organizer allows it. Only Docker gives a sandbox a network. */
  network?: boolean;
  /** The sandbox ends by itself after this long, even if the judge has died. */
  lifetimeSeconds: number;
  /** A second container that shares the folders and loopback, that the first cannot signal, and that is not measured. */
  companion?: Image;
  /** Another sandbox is waiting for this sandbox, so this sandbox may borrow CPUs instead of waiting for free ones. */
  borrowsCpus?: boolean;
  /** A sandbox with the same spec is likely to be opened next, so the runner may start a spare now. */
  isFollowed?: boolean;
  /** Called with the reason when `open` takes long, as on a full cluster. That time is charged to no team. */
  onWait?: (reason: string) => void;
  signal: AbortSignal;
}

/** If the handler returns a promise, the stream pauses until the promise settles. */
type OutputHandler = (chunk: Buffer) => void | Promise<void>;

export interface ExecSpec {
  /** Run by sh, with `args` as $1 and so on. Users' text goes into `args`, never into the script. */
  script: string;
  args?: string[];
  env?: Record<string, string>;
  /** Read while the script runs. Its end may never reach the script, so frame it by length. */
  stdin?: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  onStdout?: OutputHandler;
  onStderr?: OutputHandler;
  timeoutSeconds: number;
  /** How far past `timeoutSeconds` the script may run. It is asked at the limit, and again until that time is over. */
  overtimeSeconds?: () => number;
  /** Of both streams together. */
  outputLimitBytes: number;
  /** Execs in the companion may overlap with any other, and live at most until `close`. */
  inCompanion?: boolean;
}

export interface ExecResult {
  ending: 'exited' | 'timeout' | 'output-limit';
  /** 128 plus the signal for a killed script. Null if a limit stopped it, or if the code inside crashed the sandbox. */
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
  /** Run one exec at a time, except in the companion. When an exec resolves, every process that it started is dead. */
  exec(spec: ExecSpec): Promise<ExecResult>;
  measure(): Promise<Measurement>;
  /** The CPU time that `measure` would give. This starts no process inside, so it can be called during an exec. */
  cpuSeconds(): Promise<number | null>;
  /** For `CpuWatch`, during an exec. Null where the kernel's counters cannot be read. */
  sampleCpu(): Promise<CpuSample | null>;
  /** Never rejects. The removal may continue in the background; `Runner.close` waits for it. */
  close(): Promise<void>;
}

export type Enforceable = 'network' | 'filesystem' | 'memory' | 'cpu' | 'processes' | 'disk';

export type Resources = Pick<SandboxSpec, 'cpus' | 'memoryBytes'>;

export interface EngineSlots {
  /** As in `Image.engine`. */
  name: string;
  /** How many sandboxes it should hold at once when the organizer does not say. */
  slots: number;
  /** What the limits of those sandboxes may add up to. Absent if the organizer has set the slots, or if it is unknown. */
  capacity?: Resources;
}

export interface Runner {
  readonly kind: RunnerKind;
  /** The first is the main one, which takes whatever names no architecture. */
  readonly engines: readonly EngineSlots[];
  readonly enforces: readonly Enforceable[];
  /**
   * Finds, pulls or builds the image, and checks that it can run here. Concurrent calls share the work, and a cached
   * image starts no container.
   */
  prepareImage(request: ImageRequest): Promise<Image>;
  /** Whether `prepareImage` would answer at once, so that quick cases can go first. */
  hasImage(request: Pick<ImageRequest, 'source' | 'arch'>): Promise<boolean>;
  open(spec: SandboxSpec): Promise<Sandbox>;
  /** Removes what dead judges of this competition left behind, and nothing else. Returns how many. */
  sweep(): Promise<number>;
  close(): Promise<void>;
}
