import { Readable } from 'node:stream';
import type Docker from 'dockerode';
import { pack } from 'tar-stream';
import { LATE, OrganizerFault, unlessAborted, within } from '../../../lib/index.ts';
import { NATIVE_FOLDERS, NATIVE_SET_UP } from '../../images/native/set-up.ts';
import { crossToolsSource, readToolchain, TOOLCHAIN_FILES } from '../../images/native/toolchain.ts';
import { ImageSupplyFault } from '../../images/pull-failure.ts';
import { ownLabels } from '../../ownership.ts';
import type { Image, ImageRequest } from '../../sandbox.ts';
import { ask, engineDown, refusalOf, statusOf, type Engine } from '../connection/engine.ts';
import { removeContainer, sweepEngine } from '../sweep.ts';
import { platformOf } from './build/build-image.ts';
import { commitAs, readFile, runToEnd } from './set-up-container.ts';

const OWNER = 'adding-native-compilers';
const MOST_MINUTES = 30;
const { tools: TOOLS, samples: SAMPLES } = NATIVE_FOLDERS;
const { collect: COLLECT, install: INSTALL, fileTools: FILE_TOOLS } = NATIVE_SET_UP;

interface Derivation {
  base: Image;
  tag: string;
  prepare: (request: ImageRequest) => Promise<Image>;
}

function setUpFiles(): Readable {
  const archive = pack();
  for (const [name, text] of Object.entries(NATIVE_SET_UP.files)) archive.entry({ name: `set-up/${name}` }, text);
  archive.finalize();
  return Readable.from(archive);
}

async function succeed(container: Docker.Container, signal: AbortSignal): Promise<void> {
  const failure = await within(MOST_MINUTES * 60, unlessAborted(signal, runToEnd(container)));
  if (failure === LATE) throw new ImageSupplyFault(`The native compilers were not set up in ${MOST_MINUTES} minutes.`);
  if (failure !== null) throw new ImageSupplyFault(failure.at(-1) ?? 'The native compilers could not be set up.');
}

/** Makes a copy of an emulated image in which native tools do the work of its compiler, where a probe shows them equal. */
export async function makeNativeImage(
  engine: Engine,
  { base, tag, prepare }: Derivation,
  request: ImageRequest,
): Promise<void> {
  const { signal, blobs, onProgress } = request;
  if (!base.emulated) throw new ImageSupplyFault('The image runs without emulation.');
  await sweepEngine(engine, OWNER);
  const labels = ownLabels(OWNER);
  const containers: Docker.Container[] = [];
  const create = async (image: Image, command: string[]): Promise<Docker.Container> => {
    const creation = engine.docker.createContainer({
      Image: image.engineId ?? image.id,
      platform: platformOf(image.arch),
      Entrypoint: [''],
      Cmd: command,
      User: '0:0',
      Labels: labels,
      HostConfig: { NetworkMode: 'none', LogConfig: { Type: 'none', Config: {} } },
    });
    const container = await ask(engine, 'create a container', creation);
    containers.push(container);
    return container;
  };
  try {
    const copy = await create(base, [`${TOOLS}/busybox`, 'sh', '-c', INSTALL, 'sh', TOOLS, SAMPLES, FILE_TOOLS]);
    const osRelease = await readFile(engine, copy, TOOLCHAIN_FILES.osRelease);
    const packages = await readFile(engine, copy, TOOLCHAIN_FILES.packages);
    const toolchain = readToolchain({ osRelease, packages }, base.arch);
    const cross = await prepare({ ...request, source: crossToolsSource(toolchain, blobs), arch: null }).catch(
      (error: unknown) => {
        if (!(error instanceof OrganizerFault) || error.reason !== 'image-unavailable') throw error;
        throw new ImageSupplyFault(`The cross compiler cannot be had. ${error.message}`);
      },
    );
    onProgress(`Comparing native compilers with those of ${base.name}`);
    const { triplet, major } = toolchain;
    const source = await create(cross, ['sh', '-c', COLLECT, 'sh', TOOLS, triplet, major, FILE_TOOLS]);
    await succeed(source, signal);
    await copy.putArchive(await source.getArchive({ path: TOOLS }), { path: '/' });
    await copy.putArchive(setUpFiles(), { path: TOOLS });
    await succeed(copy, signal);
    await commitAs(copy, tag, labels);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof OrganizerFault) throw error;
    if (statusOf(error) === null) throw engineDown(engine, error);
    throw new ImageSupplyFault(`The native compilers could not be set up: ${refusalOf(error)}`);
  } finally {
    await Promise.allSettled(containers.map(({ id }) => removeContainer(engine, id)));
  }
}
