import { release } from 'node:os';
import type Docker from 'dockerode';
import { z } from 'zod';
import { codeOf, LATE, messageOf, OrganizerFault, within } from '../../../lib/index.ts';
import { parseArchitecture, type Architecture } from '../../../model/index.ts';
import { candidateEndpoints, connectionOptions, type Endpoint, type Surroundings } from './endpoint.ts';
import { podmanFlaw, podmanLimits } from './podman.ts';

const GREETING_SECONDS = 20;
const ANSWER_SECONDS = 180;

const infoSchema = z.object({
  ServerVersion: z.string(),
  OSType: z.string(),
  OperatingSystem: z.string().default(''),
  Driver: z.string().default(''),
  CgroupDriver: z.string().default(''),
  SecurityOptions: z.array(z.string()).nullish(),
  KernelVersion: z.string().default(''),
  Architecture: z.string(),
  NCPU: z.number(),
  MemTotal: z.number(),
  DockerRootDir: z.string().default(''),
  DriverStatus: z.array(z.array(z.string())).nullish(),
  CgroupVersion: z.string().default('1'),
  MemoryLimit: z.boolean().default(false),
  SwapLimit: z.boolean().default(false),
  CpuCfsQuota: z.boolean().default(false),
  PidsLimit: z.boolean().default(false),
  /** Only Podman has it. */
  BuildahVersion: z.string().optional(),
  DefaultRuntime: z.string().default(''),
});

export interface Engine {
  docker: Docker;
  address: string;
  arch: Architecture;
  isOnThisKernel: boolean;
  hasContainerdStore: boolean;
  info: z.infer<typeof infoSchema>;
}

/** The HTTP status of the engine's refusal. Null when it did not answer at all. */
export function statusOf(error: unknown): number | null {
  if (error instanceof OrganizerFault) return statusOf(error.cause);
  return error instanceof Error && 'statusCode' in error && typeof error.statusCode === 'number'
    ? error.statusCode
    : null;
}

export function refusalOf(error: unknown): string {
  return messageOf(error)
    .replace(/^\(HTTP code \d+\) [^-]*- /, '')
    .trim();
}

export function engineDown({ address }: Engine, cause?: unknown): OrganizerFault {
  const message = `The Docker engine at ${address} stopped answering. Start it, then run again.`;
  return new OrganizerFault('engine-down', message, { cause });
}

/** Bounds a short request in time, and turns its failure into a fault. `action` completes "could not ...". */
export async function ask<Value>(engine: Engine, action: string, request: Promise<Value>): Promise<Value> {
  const answer = await within(ANSWER_SECONDS, request).catch((cause: unknown) => {
    if (statusOf(cause) === null) throw engineDown(engine, cause);
    throw new OrganizerFault('engine-error', `The Docker engine could not ${action}: ${refusalOf(cause)}`, { cause });
  });
  if (answer === LATE) throw engineDown(engine);
  return answer;
}

/** For `catch`: a thing that the engine does not have is null. */
export function nullIfMissing(error: unknown): null {
  if (statusOf(error) === 404) return null;
  throw error;
}

function describeEngine(docker: Docker, { address }: Endpoint, info: Engine['info']): Engine {
  const arch = parseArchitecture(info.Architecture);
  const isOnThisKernel = address.startsWith('unix:') && info.KernelVersion === release();
  const hasContainerdStore = (info.DriverStatus ?? []).flat().includes('io.containerd.snapshotter.v1');
  if (info.OSType === 'linux' && arch !== null)
    return { docker, address, arch, isOnThisKernel, hasContainerdStore, info };
  throw new OrganizerFault(
    'engine-down',
    `The engine at ${address} runs ${info.OSType} containers on ${info.Architecture}. Switch to Linux containers on x86_64, aarch64 or riscv64.`,
  );
}

export function isPodman({ info }: Engine): boolean {
  return info.BuildahVersion !== undefined;
}

async function withPodmansLimits(engine: Engine): Promise<Engine> {
  if (!isPodman(engine)) return engine;
  const { address, docker, info } = engine;
  const flaw = podmanFlaw(info);
  if (flaw !== null) throw new OrganizerFault('engine-down', `The engine at ${address} is ${flaw}`);
  return { ...engine, info: { ...info, ...(await ask(engine, 'describe itself', podmanLimits(docker))) } };
}

function silence(endpoint: Endpoint | undefined, denied: Endpoint | undefined, cause: string): string {
  if (denied !== undefined) {
    return `You may not use the Docker engine at ${denied.address}. Join the docker group (sudo usermod -aG docker $USER), then log in again.`;
  }
  if (endpoint !== undefined && !/^(unix|npipe):/.test(endpoint.address)) {
    const cure = /host key/i.test(cause)
      ? 'Log in once with ssh, and accept its host key only if you know it to be right.'
      : 'Check that the engine runs and that your keys are accepted there.';
    const why = cause.replace(/@+/g, '@').replace(/\s+/g, ' ').replace(/\.$/, '');
    return `The Docker engine at ${endpoint.address}, which comes from ${endpoint.chosenBy}, cannot be reached: ${why}. ${cure}`;
  }
  return endpoint?.chosenBy
    ? `No Docker engine answers at ${endpoint.address}, which comes from ${endpoint.chosenBy}. Start that engine, or choose another.`
    : 'No Docker engine is running. Install or start Docker, or set DOCKER_HOST to an engine.';
}

export async function connectEngine(surroundings: Surroundings): Promise<Engine> {
  // It takes a fifth of a second to load, and most commands need no engine.
  const { default: Client } = await import('dockerode');
  const endpoints = candidateEndpoints(surroundings);
  let denied: Endpoint | undefined;
  let cause = 'what answers is no Docker engine';
  for (const endpoint of endpoints) {
    // Requests name no API version, so that every engine answers in its own.
    const docker = new Client(connectionOptions(endpoint, surroundings));
    const abortSignal = AbortSignal.timeout(GREETING_SECONDS * 1000);
    const answer = await new Promise((resolve) => {
      docker.modem.dial({ path: '/info', method: 'GET', abortSignal, statusCodes: { 200: true } }, (error, info) => {
        if (codeOf(error) === 'EACCES') denied ??= endpoint;
        if (error) cause = messageOf(error);
        resolve(info);
      });
    });
    const info = infoSchema.safeParse(answer);
    if (info.success) return withPodmansLimits(describeEngine(docker, endpoint, info.data));
  }
  throw new OrganizerFault('engine-down', silence(endpoints[0], denied, cause));
}
