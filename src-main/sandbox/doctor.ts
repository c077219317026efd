import { statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { messageOf } from '../model/errors.ts';
import { diagnoseEngine } from './docker/diagnose.ts';
import { connectEngine } from './docker/engine.ts';
import { currentSurroundings } from './runners.ts';

export interface Diagnosis {
  id: string;
  title: string;
  status: 'ok' | 'warning' | 'problem';
  detail: string;
  cure: string | null;
}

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

/** What is wrong with this machine as a judge, and how to mend it. It builds and pulls nothing. */
export async function diagnose({ folder, dockerHost }: { folder?: string; dockerHost?: string }): Promise<Diagnosis[]> {
  const disks = [diagnoseDisk('disk', 'Disk', folder ?? tmpdir())];
  try {
    const engine = await connectEngine(currentSurroundings(dockerHost));
    const dataFolder = engine.info.DockerRootDir;
    // An engine in a virtual machine or elsewhere has a disk that cannot be seen from here.
    if (engine.isOnThisKernel && (await statfs(dataFolder).catch(() => null)) !== null) {
      disks.push(diagnoseDisk('engine-disk', "The engine's disk", dataFolder));
    }
    return [...(await diagnoseEngine(engine)), ...(await Promise.all(disks))];
  } catch (error) {
    const [detail = '', ...cure] = messageOf(error).split(/(?<=\.) (?=[A-Z])/);
    const engine = { id: 'engine', title: 'Docker engine', status: 'problem', detail } as const;
    return [{ ...engine, cure: cure.join(' ') || 'Restart Docker.' }, ...(await Promise.all(disks))];
  }
}
