import { statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { messageOf } from '../../lib/index.ts';
import { ARCHITECTURES, type Architecture, type RunnerKind } from '../../model/index.ts';
import type { Diagnosis } from '../diagnosis.ts';
import { diagnoseEngine } from '../docker/diagnose.ts';
import { connectChosen, ownEngines } from '../docker/docker-engines.ts';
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
  const [detail = '', ...cure] = messageOf(error).split(/(?<=\.) (?=[A-Z])/);
  return { id, title, status: 'problem', detail, cure: cure.join(' ') || 'Mend that, and try again.' };
}

async function diagnoseDocker(choice: DockerChoice, architectures: readonly Architecture[]): Promise<Diagnosis[]> {
  try {
    const engine = await connectChosen(choice);
    const dataFolder = engine.info.DockerRootDir;
    const found = await diagnoseEngine(engine, architectures);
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
}

async function diagnoseEngines(options: DoctorOptions): Promise<Diagnosis[]> {
  const settings = chosenSettings(options);
  if ((options.runner ?? settings.runner) === 'kubernetes') {
    const { diagnoseCluster } = await import('../kubernetes/diagnose.ts');
    return diagnoseCluster(settings.kubernetes).catch((error: unknown) => [unreachable('cluster', 'Cluster', error)]);
  }
  const others = ownEngines(settings).map(async ([arch, choice]) => {
    const found = await diagnoseDocker(choice, [arch]);
    return found.map((one) => ({ ...one, id: `${arch}-${one.id}`, title: `${one.title} for ${arch}` }));
  });
  const rest = ARCHITECTURES.filter((arch) => settings.architectures[arch] === undefined);
  return (await Promise.all([diagnoseDocker(settings, rest), ...others])).flat();
}

/** What is wrong with this machine and its engines as a judge, and how to mend it. It builds nothing. */
export async function diagnose(options: DoctorOptions): Promise<Diagnosis[]> {
  const engines = await diagnoseEngines(options).catch((error: unknown) => [unreachable('engine', 'Engine', error)]);
  return [...engines, await diagnoseDisk('disk', 'Disk', options.folder ?? tmpdir())];
}
