import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pack } from 'tar-stream';
import { LATE, OrganizerFault, unlessAborted, within } from '../../../lib/index.ts';
import type { Architecture } from '../../../model/index.ts';
import { addToTar } from '../../archive.ts';
import { noEmulator } from '../../images/emulation.ts';
import type { ReadPackage } from '../../images/locked/essential.ts';
import installLocked from '../../images/locked/install-locked.sh?raw';
import { ownLabels } from '../../ownership.ts';
import type { ImageRequest } from '../../sandbox.ts';
import { shellScript } from '../../shell-script.ts';
import { ask, engineDown, refusalOf, statusOf, type Engine } from '../connection/engine.ts';
import { removeContainer, sweepEngine } from '../sweep.ts';
import { commitAs, runToEnd } from './set-up-container.ts';

const OWNER = 'installing-a-lock';
const FOLDER = 'locked-packages';
/** Stops a maintainer script that hangs. */
const MOST_HOURS = 4;
const LINES_SHOWN = 6;

interface Installation {
  /** The image to start from. */
  seed: string;
  tag: string;
  arch: Architecture;
  all: readonly ReadPackage[];
  essential: readonly ReadPackage[];
  otherArchitectures: string[];
}

function packagesAsTar({ all, essential }: Installation): Readable {
  const archive = pack();
  const fill = async (): Promise<void> => {
    for (const name of ['essential', 'rest'])
      await addToTar(archive, { name: `${FOLDER}/${name}`, type: 'directory' }, []);
    for (const each of all) {
      const name = `${FOLDER}/${essential.includes(each) ? 'essential' : 'rest'}/${each.package}_${each.arch}.deb`;
      await addToTar(archive, { name, size: (await stat(each.file)).size }, createReadStream(each.file));
    }
    archive.finalize();
  };
  fill().catch((error: Error) => archive.destroy(error));
  return Readable.from(archive);
}

function notInstalled(lines: string[]): OrganizerFault {
  const names = lines.flatMap((line) => /^Not installed: (.*)/.exec(line)?.[1] ?? []);
  // A script's own words come just before dpkg's complaint, and dpkg's reason just after it.
  const complaint = lines.findLastIndex((line) => line.startsWith('dpkg: error processing'));
  const end = complaint === -1 ? lines.length : complaint + 2;
  const cause = `Could not install ${names.length > 0 ? names.join(', ') : 'the packages'} of the lock. Correct the lock.`;
  return new OrganizerFault(
    'image-unavailable',
    [cause, ...lines.slice(Math.max(0, end - LINES_SHOWN), end)].join('\n'),
  );
}

/**
 * Installs the packages in a container with no network, and keeps the result under `tag`. A Dockerfile could do the
 * same, but its COPY would leave every .deb in a layer of the image.
 */
export async function installPackages(
  engine: Engine,
  installation: Installation,
  request: ImageRequest,
): Promise<void> {
  const { seed, tag, arch, otherArchitectures } = installation;
  const { signal } = request;
  await sweepEngine(engine, OWNER);
  const labels = ownLabels(OWNER);
  const creation = engine.docker.createContainer({
    Image: seed,
    Cmd: ['/bin/dash', '-c', shellScript(installLocked), 'sh', `/${FOLDER}`, ...otherArchitectures],
    Labels: labels,
    HostConfig: { NetworkMode: 'none', LogConfig: { Type: 'none', Config: {} } },
  });
  const container = await ask(engine, 'create a container', creation);
  const install = async (): Promise<void> => {
    await container.putArchive(packagesAsTar(installation), { path: '/' });
    const failure = await runToEnd(container, (line) => {
      if (/^(Unpacking|Setting up) /.test(line)) request.onProgress(line);
    });
    if (failure === null) await commitAs(container, tag, labels);
    else if (arch !== engine.arch && /exec format error/i.test(failure[0] ?? '')) throw noEmulator(arch);
    else throw notInstalled(failure);
  };
  try {
    if ((await within(MOST_HOURS * 3600, unlessAborted(signal, install()))) === LATE)
      throw new OrganizerFault(
        'image-unavailable',
        `The lock's packages were not installed within ${MOST_HOURS} hours.`,
      );
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof OrganizerFault) throw error;
    if (statusOf(error) === null) throw engineDown(engine, error);
    throw new OrganizerFault('image-unavailable', `Could not install the lock's packages: ${refusalOf(error)}`);
  } finally {
    await removeContainer(engine, container.id).catch(() => false);
  }
}
