import { statfs } from 'node:fs/promises';
import { release, tmpdir } from 'node:os';
import { messageOf, VERSION } from '../../lib/index.ts';
import { ARCHITECTURES, type Architecture, type RunnerKind } from '../../model/index.ts';
import { connectChosen, ownEngines } from '../docker/docker-engines.ts';
import { diagnoseEngine } from '../docker/doctor/diagnose.ts';
import { problemOf, type Diagnosis, type Facts } from '../doctor/diagnosis.ts';
import { withoutSecrets } from '../doctor/secrets.ts';
import type { DockerChoice } from './engine-settings.ts';
import { chosenSettings, type SettingsChoice } from './runners.ts';

const GIB = 2 ** 30;
const ENOUGH_GIB = 10;
const LEAST_GIB = 1;

async function diagnoseDisk(id: string, title: string, folder: string): Promise<Diagnosis> {
  try {
    const { bavail, bsize } = await statfs(folder);
    const freeGib = (bavail * bsize) / GIB;
    const status = freeGib >= ENOUGH_GIB ? 'ok' : freeGib >= LEAST_GIB ? 'warning' : 'problem';
    const cure = status === 'ok' ? null : `Free ${ENOUGH_GIB} GiB or more there, for logs and images.`;
    return { id, title, status, detail: `${freeGib.toFixed(1)} GiB free in ${folder}.`, cure };
  } catch (error) {
    return {
      id,
      title,
      status: 'problem',
      detail: messageOf(error),
      cure: `Check that ${folder} exists and is readable.`,
    };
  }
}

function unreachable(id: string, title: string, error: unknown): Diagnosis {
  return { id, title, ...problemOf(error) };
}

async function diagnoseDocker(
  choice: DockerChoice,
  architectures: readonly Architecture[],
  startsNothing: boolean,
): Promise<Diagnosis[]> {
  try {
    const engine = await connectChosen(choice);
    const dataFolder = engine.info.DockerRootDir;
    const found = await diagnoseEngine(engine, architectures, startsNothing);
    // An engine in a virtual machine or elsewhere has a disk that cannot be seen from here.
    if (!engine.isOnThisKernel || (await statfs(dataFolder).catch(() => null)) === null) return found;
    return [...found, await diagnoseDisk('engine-disk', "The engine's disk", dataFolder)];
  } catch (error) {
    return [unreachable('engine', 'Docker engine', error)];
  }
}

interface DoctorOptions extends SettingsChoice {
  folder?: string;
  runner?: RunnerKind;
  /** Only asks the engine, for a screen that must open at once. */
  startsNothing?: boolean;
}

async function diagnoseEngines(options: DoctorOptions): Promise<Diagnosis[]> {
  const settings = chosenSettings(options);
  const { startsNothing = false } = options;
  if ((options.runner ?? settings.runner) === 'kubernetes') {
    const { diagnoseCluster } = await import('../kubernetes/diagnose.ts');
    return diagnoseCluster(settings.kubernetes, startsNothing).catch((error: unknown) => [
      unreachable('cluster', 'Cluster', error),
    ]);
  }
  const others = ownEngines(settings).map(async ([arch, choice]) => {
    const found = await diagnoseDocker(choice, [arch], startsNothing);
    return found.map((one) => ({ ...one, id: `${arch}-${one.id}`, title: `${one.title} for ${arch}` }));
  });
  const rest = ARCHITECTURES.filter((arch) => settings.architectures[arch] === undefined);
  return (await Promise.all([diagnoseDocker(settings, rest, startsNothing), ...others])).flat();
}

function ownFacts(): Facts {
  return {
    patchcourt: VERSION,
    node: process.versions.node,
    electron: process.versions.electron ?? null,
    system: process.platform,
    kernel: release(),
    arch: process.arch,
  };
}

/**
 * What is wrong with this machine and its engines as a judge, and how to mend it. The first diagnosis also describes
 * this machine. All of it can go into a public bug report.
 */
export async function diagnose(options: DoctorOptions): Promise<Diagnosis[]> {
  const engines = await diagnoseEngines(options).catch((error: unknown) => [unreachable('engine', 'Engine', error)]);
  const found = [...engines, await diagnoseDisk('disk', 'Disk', options.folder ?? tmpdir())];
  return found.map((one, at) => ({
    ...one,
    detail: withoutSecrets(one.detail),
    cure: one.cure && withoutSecrets(one.cure),
    ...(at === 0 && { facts: { ...ownFacts(), ...one.facts } }),
  }));
}
