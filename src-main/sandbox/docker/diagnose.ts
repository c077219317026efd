import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, messageOf } from '../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, MIB, type Architecture } from '../../model/index.ts';
import type { Diagnosis } from '../diagnosis.ts';
import { baseImage, debianRecipe } from '../images/debian.ts';
import { emulatorCure } from '../images/emulation.ts';
import { ask, type Engine } from './connection/engine.ts';
import { DockerRunner } from './docker-runner.ts';

type Finding = Pick<Diagnosis, 'status' | 'detail' | 'cure'>;

const BINFMT_FOLDER = '/proc/sys/fs/binfmt_misc';
/** ELF's type and machine fields for a program, as the kernel shows a handler's magic. */
const ELF_MACHINE = { x86_64: '02003e00', aarch64: '0200b700', riscv64: '0200f300' };
const REGISTRY_MS = 8000;
const PROBE = { tmpBytes: MIB, memoryBytes: 128 * MIB, cpus: 1, processes: 16, gpus: 0, lifetimeSeconds: 120 };

const ok = (detail: string): Finding => ({ status: 'ok', detail, cure: null });
const warning = (detail: string, cure: string): Finding => ({ status: 'warning', detail, cure });

function registeredEmulator(arch: Architecture): Finding {
  const handlers = readdirSync(BINFMT_FOLDER)
    .filter((name) => name !== 'register')
    .map((name) => readFileSync(join(BINFMT_FOLDER, name), 'utf8'))
    .filter(
      (text) => text.startsWith('enabled') && new RegExp(`^magic 7f454c46.*${ELF_MACHINE[arch]}$`, 'm').test(text),
    );
  // Without the F flag the kernel looks for the emulator inside the container.
  if (handlers.some((text) => /^flags: .*F/m.test(text))) return ok('An emulator is registered.');
  return warning(`No emulator is registered for containers, so ${arch} cases cannot be judged.`, emulatorCure(arch));
}

/**
 * Only starting a sandbox proves that emulation works. With no image at hand, this asks the kernel, if the engine is
 * local.
 */
async function emulator(engine: Engine, arch: Architecture): Promise<Finding> {
  const filters = { reference: [`patchcourt/*:*${DEBIAN_ARCHITECTURE[arch]}-*`] };
  const [found] = await ask(engine, 'list images', engine.docker.listImages({ filters }));
  if (found === undefined) {
    if (engine.isOnThisKernel && existsSync(join(BINFMT_FOLDER, 'status'))) return registeredEmulator(arch);
    return warning(
      `Not tried, since there is no ${arch} image yet.`,
      `Run check on an ${arch} case. ${emulatorCure(arch)}`,
    );
  }
  const image = { id: found.Id, name: found.RepoTags?.[0] ?? found.Id, arch, emulated: true, engine: engine.address };
  const runner = new DockerRunner(engine, 'doctor');
  try {
    await runner.open({ ...PROBE, image, folders: [], signal: new AbortController().signal });
    return ok(`A sandbox for ${arch} started under emulation.`);
  } catch (error) {
    return warning(messageOf(error).replace(emulatorCure(arch), '').trim(), emulatorCure(arch));
  } finally {
    await runner.close();
  }
}

function limits({ info }: Engine): Finding {
  const enforced = { memory: info.MemoryLimit, swap: info.SwapLimit, CPU: info.CpuCfsQuota, processes: info.PidsLimit };
  const missing = Object.entries(enforced).flatMap(([name, isEnforced]) => (isEnforced ? [] : [name]));
  if (missing.length === 0) return ok(`Memory, swap, CPU and processes are limited, by cgroup v${info.CgroupVersion}.`);
  const cure = 'Use cgroup v2, and for a rootless engine delegate the cpu, memory and pids controllers to your user.';
  return {
    status: info.MemoryLimit && info.PidsLimit ? 'warning' : 'problem',
    detail: `The engine cannot limit ${missing.join(', ')}.`,
    cure,
  };
}

async function imageBuilding(engine: Engine): Promise<Finding> {
  if (findProgram('mmdebstrap') !== null)
    return ok("Images are built on Debian's own, or by mmdebstrap where no registry answers.");
  const base = baseImage(debianRecipe([], engine.arch));
  const lookUp = engine.docker.getImage(base).distribution({ abortSignal: AbortSignal.timeout(REGISTRY_MS) });
  if ((await lookUp.catch(() => null)) !== null) return ok(`The registry has ${base}, on which images are built.`);
  const cure = 'Let the engine reach a registry, or install mmdebstrap.';
  return warning(`The engine cannot fetch ${base}, so it cannot make new images from packages.`, cure);
}

export async function diagnoseEngine(engine: Engine, architectures: readonly Architecture[]): Promise<Diagnosis[]> {
  const { ServerVersion, NCPU, MemTotal } = engine.info;
  const size = `${engine.arch}, ${NCPU} CPUs, ${(MemTotal / 2 ** 30).toFixed(1)} GiB`;
  const emulators = architectures
    .filter((arch) => arch !== engine.arch)
    .map(async (arch) => {
      return { id: `emulator-${arch}`, title: `Emulation of ${arch}`, ...(await emulator(engine, arch)) };
    });
  return [
    { id: 'engine', title: 'Docker engine', ...ok(`Version ${ServerVersion} at ${engine.address}: ${size}.`) },
    ...(await Promise.all(emulators)),
    { id: 'limits', title: 'Limits', ...limits(engine) },
    { id: 'images', title: 'Image building', ...(await imageBuilding(engine)) },
  ];
}
