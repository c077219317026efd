import { ImageRecords } from '../../images/image-records.ts';
import type { EngineSettings } from '../../runners/engine-settings.ts';
import { ask, statusOf, type Engine } from '../connection/engine.ts';
import { connectChosen, ownEngines } from '../docker-engines.ts';
import { ImageStore, inspectImage } from './image-store.ts';

export interface PruneOrder {
  /** Stands for the competition, as in `RunnerOptions`. */
  owner: string;
  /** Ids. */
  pinned: ReadonlySet<string>;
  needed: ReadonlySet<string>;
  dryRun: boolean;
}

export interface PrunedImage {
  image: string;
  id: string;
  engine: string;
  /** With the layers that it shares with other images. */
  bytes: number;
  /** Why it stays. Null if it is removed. */
  keptFor: 'frozen-final' | 'this-competition' | 'another-competition' | 'another-name' | 'container' | null;
}

/** False if the engine refuses, as it does for the base of another image. */
async function remove(engine: Engine, name: string): Promise<boolean> {
  try {
    // Left to itself, the engine would also remove untagged parents, and one of those may be pinned.
    await ask(engine, `remove ${name}`, engine.docker.getImage(name).remove({ noprune: true }));
    return true;
  } catch (error) {
    if (statusOf(error) === 409) return false;
    throw error;
  }
}

/** Removes the nameless images that were the steps of a removed image's build. */
async function removeSteps(engine: Engine, last: string, isWanted: (id: string) => boolean): Promise<void> {
  for (let id = last; id !== '' && !isWanted(id);) {
    const step = await inspectImage(engine, id);
    if (step === null || step.RepoTags?.length || step.RepoDigests?.length || !(await remove(engine, id))) return;
    id = step.Parent ?? '';
  }
}

async function pruneEngine(engine: Engine, { owner, pinned, needed, dryRun }: PruneOrder): Promise<PrunedImage[]> {
  const records = new ImageRecords(engine.address, owner);
  const containers = await ask(engine, 'list containers', engine.docker.listContainers({ all: true }));
  const used = new Set(records.used());
  const store = new ImageStore(engine, records);
  const inspected = await Promise.all([...used].map((id) => inspectImage(engine, id)));
  const images = inspected.flatMap((image) => image ?? []);
  // Pins name a platform's id, which on the containerd store is not the id of the image that holds the platform.
  const platformIds = new Map<string, string[]>();
  for (const { Id } of images) platformIds.set(Id, (await store.lookUp(Id))?.held.map(({ id }) => id) ?? []);
  const wantedFor = (id: string): PrunedImage['keptFor'] => {
    const ids = [id, ...(platformIds.get(id) ?? [])];
    if (ids.some((each) => pinned.has(each))) return 'frozen-final';
    if (ids.some((each) => needed.has(each))) return 'this-competition';
    if (records.isUsedByOthers(id)) return 'another-competition';
    return containers.some(({ ImageID }) => ImageID === id) ? 'container' : null;
  };
  const isWanted = (id: string): boolean => wantedFor(id) !== null || (used.has(id) && records.madeAs(id).length === 0);
  // The newest go first, since an image may be built on an older one.
  images.sort((a, b) => Date.parse(b.Created) - Date.parse(a.Created));
  const pruned: PrunedImage[] = [];
  for (const { Id: id, RepoTags, Size: bytes, Parent } of images) {
    const [madeAs, tags] = [records.madeAs(id), RepoTags ?? []];
    if (madeAs[0] === undefined) continue;
    const keptFor = wantedFor(id) ?? (tags.every((tag) => madeAs.includes(tag)) ? null : 'another-name');
    pruned.push({ image: madeAs[0], id, engine: engine.address, bytes, keptFor });
    if (dryRun) continue;
    if (keptFor === 'another-competition') records.release(id);
    if (keptFor !== null) continue;
    for (const tag of tags) await remove(engine, tag);
    // Under no tag, it stays only while another image is built on it.
    if ((await inspectImage(engine, id)) !== null && !(await remove(engine, id))) continue;
    records.forget(id);
    await removeSteps(engine, Parent ?? '', isWanted);
  }
  return pruned;
}

/** Removes the images that this user's Patchcourt made, that the competition has used, and that nothing wants any more. */
export async function pruneEngines(settings: EngineSettings, order: PruneOrder): Promise<PrunedImage[]> {
  const byAddress = new Map<string, PrunedImage[]>();
  for (const choice of [settings, ...ownEngines(settings).map(([, own]) => own)]) {
    const engine = await connectChosen(choice);
    if (!byAddress.has(engine.address)) byAddress.set(engine.address, await pruneEngine(engine, order));
  }
  return [...byAddress.values()].flat();
}
