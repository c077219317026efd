import { isFolder, readTree } from '../../folder/index.ts';
import { hashValue, OrganizerFault } from '../../lib/index.ts';
import {
  fileOf,
  hashTree,
  sortTree,
  type Blobs,
  type Failure,
  type ImageSource,
  type Track,
  type Tree,
} from '../../model/index.ts';
import {
  ImageSupplyFault,
  saysNoSuchImage,
  shellScript,
  underFolder,
  type Image,
  type ImageRequest,
  type Runner,
} from '../../sandbox/index.ts';
import { FolderIndex, type Store } from '../../store/index.ts';
import type { Agent } from '../entry/check.ts';
import { PACKAGES_FOLDER } from '../input/workspace.ts';
import { readAgentSettings } from '../settings.ts';
import install from './install.sh?raw';

export const MANAGED_PACKAGES = ['python3', 'python3-pytest'];
const ANY_PYTHON: ImageSource = { kind: 'packages', packages: ['python3'] };
/** The status with which install.sh blames the entry. */
const PINS_AT_FAULT = 86;

export interface Runtime {
  image: Image;
  /** The organizer's Python, in which the companion runs. */
  managed: Image;
}

export type ImageTools = Omit<ImageRequest, 'source' | 'arch'> & {
  runner: Pick<Runner, 'kind' | 'prepareImage'>;
  /** Its index spares reading the folder of wheels again. */
  store?: Store;
};

export function managedSource({
  agent_image,
  agent_packages = [],
}: Pick<Track, 'agent_image' | 'agent_packages'>): ImageSource {
  return agent_image === undefined
    ? { kind: 'packages', packages: [...MANAGED_PACKAGES, ...agent_packages] }
    : { kind: 'image', name: agent_image };
}

function prepare({ runner, store, ...request }: ImageTools, source: ImageSource): Promise<Image> {
  return runner.prepareImage({ ...request, source, arch: null });
}

function readWheels({ store, blobs }: ImageTools, folder: string): Promise<Tree> {
  const read = (into: Blobs): Promise<Tree> => readTree(folder, into);
  return store ? new FolderIndex(store).remember({ paths: [folder] }, read) : read(blobs);
}

async function withRequirements(tools: ImageTools, track: Track, managed: Image, agent: Agent): Promise<ImageSource> {
  const { blobs } = tools;
  const { package_index_url = '', wheels_folder } = readAgentSettings();
  if (wheels_folder !== undefined && !isFolder(wheels_folder)) {
    throw new OrganizerFault('image-unavailable', `The folder of wheels, ${wheels_folder}, is not there. Set another.`);
  }
  const withPip = { kind: 'packages' as const, packages: [...MANAGED_PACKAGES, 'python3-pip'] };
  const installer = track.agent_image === undefined ? await prepare(tools, withPip) : managed;
  const wheels = wheels_folder === undefined ? null : await readWheels(tools, wheels_folder);
  const dockerfile = [
    `FROM ${installer.id}\nUSER root\nCOPY install /install\nRUN sh /install/install.sh`,
    `FROM ${managed.id}\nCOPY --from=0 ${PACKAGES_FOLDER} ${PACKAGES_FOLDER}\n`,
  ].join('\n');
  const context = sortTree([
    fileOf(blobs, 'Dockerfile', dockerfile),
    fileOf(blobs, 'install/install.sh', shellScript(install)),
    fileOf(blobs, 'install/pins.txt', `${agent.requirements.join('\n')}\n`),
    fileOf(blobs, 'install/index', package_index_url),
    ...(wheels === null ? [] : underFolder('install/wheels', [fileOf(blobs, '.keep', ''), ...wheels])),
  ]);
  const alias = hashValue([
    installer.name,
    managed.name,
    hashTree(context.filter(({ path }) => path !== 'Dockerfile')),
  ]);
  return { kind: 'dockerfile', dockerfile: 'Dockerfile', context, alias };
}

/** A registry or an engine in trouble, a full cluster, a lost pod and an image that was never pushed are not the entry's doing. */
function isImageAtFault(fault: OrganizerFault): boolean {
  if (fault.reason === 'engine-error') return saysNoSuchImage(fault.message);
  return fault.reason === 'image-unavailable' && !(fault instanceof ImageSupplyFault);
}

/** The images of an agent, on the engine's own architecture. A `Failure` is the entry's own. */
export async function prepareRuntime(tools: ImageTools, track: Track, agent: Agent): Promise<Runtime | Failure> {
  // This comes first, as the proof that the engine can give an image at all.
  const managed = await prepare(tools, tools.runner.kind === 'host' ? ANY_PYTHON : managedSource(track));
  if (agent.image === null && agent.requirements.length === 0) return { image: managed, managed };
  const source: ImageSource =
    agent.image === null ? await withRequirements(tools, track, managed, agent) : { kind: 'image', name: agent.image };
  try {
    return { image: await prepare(tools, source), managed };
  } catch (error) {
    if (!(error instanceof OrganizerFault) || error.reason === 'needs-docker') throw error;
    if (agent.image !== null) {
      if (!isImageAtFault(error)) throw error;
      return { reason: 'broken-image', message: `The agent's image cannot be had. ${error.message}` };
    }
    // The first line is the engine's own; pip's words follow.
    const [verdict = '', ...said] = error.message.split('\n');
    if (!new RegExp(`(code:|status) ${PINS_AT_FAULT}\\b`).test(verdict)) throw error;
    const errors = said.filter((line) => line.startsWith('ERROR')).slice(-1);
    const message = ['requirements.lock cannot be installed from wheels.', ...errors].join(' ');
    return { reason: 'broken-requirements', message };
  }
}
