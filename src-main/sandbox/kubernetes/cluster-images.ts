import { OrganizerFault, unlessAborted } from '../../lib/index.ts';
import { MIB, parseArchitecture, type Architecture, type ImageSource } from '../../model/index.ts';
import { ownTag, registryName } from '../images/image-names.ts';
import type { Image, ImageRequest, SandboxSpec } from '../sandbox.ts';
import { shellScript } from '../shell-script.ts';
import { smallSpec } from '../small-spec.ts';
import { accountIn } from '../supervision/account.ts';
import { poolFor, type Pools } from './nodes.ts';
import type { PodImage } from './pod-manifest.ts';
import { statusOfContainer } from './pod-status.ts';
import type { OpenPod, Pods } from './pods.ts';
import describeImage from './scripts/describe-image.sh?raw';

const PROBE_SECONDS = 120;
const DESCRIBE_IMAGE = shellScript(describeImage);

type Wanted = Pick<ImageRequest, 'source' | 'arch'>;

export async function outputOf({ sandbox }: OpenPod, script: string, ...args: string[]): Promise<string> {
  const chunks: Buffer[] = [];
  const onStdout = (chunk: Buffer): void => void chunks.push(chunk);
  await sandbox.exec({ script, args, onStdout, timeoutSeconds: PROBE_SECONDS, outputLimitBytes: MIB });
  return Buffer.concat(chunks).toString();
}

/** The cluster builds nothing. A name of Patchcourt's own is never looked up in a public registry. */
function locate(source: ImageSource, arch: Architecture, registry: string | null): PodImage {
  if (registry !== null)
    return { reference: registryName(registry, source, arch), pullPolicy: 'Always', searchPath: null };
  const reference = source.kind === 'image' ? source.name : ownTag(source, arch);
  return { reference, pullPolicy: reference.startsWith('patchcourt/') ? 'Never' : 'IfNotPresent', searchPath: null };
}

/** Tries each image once in a pod, and then requires later pods to have the same image content. */
export class ClusterImages {
  private readonly pods: Pods;
  private readonly pools: Pools;
  private readonly closing: AbortSignal;
  private readonly trying = new Map<string, Promise<Image>>();
  private readonly located = new Map<string, PodImage>();

  constructor(pods: Pods, pools: Pools, closing: AbortSignal) {
    this.pods = pods;
    this.pools = pools;
    this.closing = closing;
  }

  has({ source, arch }: Wanted): boolean {
    return this.trying.has(ownTag(source, arch ?? this.pools.main.arch));
  }

  async prepare({ source, arch: named, signal, onProgress }: Omit<ImageRequest, 'blobs'>): Promise<Image> {
    const arch = named ?? this.pools.main.arch;
    const tag = ownTag(source, arch);
    const trial = this.trying.get(tag) ?? this.tryOut(source, arch, onProgress);
    this.trying.set(tag, trial);
    trial.catch(() => this.trying.get(tag) === trial && this.trying.delete(tag));
    return unlessAborted(signal, trial);
  }

  async start(spec: SandboxSpec, keepsNetwork: boolean = false): Promise<OpenPod> {
    const nodeArch = poolFor(this.pools, this.pods.cluster.settings, spec.image.arch).arch;
    const [main, companion] = [this.podImageOf(spec.image), spec.companion ? this.podImageOf(spec.companion) : null];
    const opened = await this.pods.start({ spec, nodeArch, main, companion, keepsNetwork });
    if (idOf(opened) === spec.image.id || main.reference.endsWith(spec.image.id)) return opened;
    await opened.sandbox.close();
    const cure = 'Give every node the same one, or use a registry.';
    const message = `The node ${opened.pod.spec?.nodeName} has another image under the name ${main.reference}. ${cure}`;
    throw new OrganizerFault('image-unavailable', message);
  }

  private podImageOf({ id, name, arch }: Image): PodImage {
    const found = this.located.get(`${id} ${arch}`);
    if (found === undefined) throw new Error(`The image ${name} was not prepared by this runner.`);
    return found;
  }

  private async tryOut(source: ImageSource, arch: Architecture, onWait: (line: string) => void): Promise<Image> {
    const { settings } = this.pods.cluster;
    const pool = poolFor(this.pools, settings, arch);
    const main = locate(source, arch, settings.registry);
    const name = source.kind === 'image' ? source.name : ownTag(source, arch);
    const image = { id: '', name, arch, emulated: pool.arch !== arch, engine: pool.name };
    const spec = { ...smallSpec(image, this.closing), onWait };
    const opened = await this.pods.start({ spec, nodeArch: pool.arch, main, companion: null });
    const output = await outputOf(opened, DESCRIBE_IMAGE).finally(() => opened.sandbox.close());
    const [facts = '', passwd = '', group = ''] = output.split('\0');
    const [machine = '', searchPath = '', pipe = ''] = facts.split('\n');
    if (parseArchitecture(machine) !== arch) {
      const cure = `Use an image for ${arch} that has coreutils, or correct the case's arch.`;
      throw new OrganizerFault('image-unavailable', `The image ${name} runs as "${machine}", not ${arch}. ${cure}`);
    }
    if (pipe !== '') {
      const message = `On this cluster, code in ${name} could reach its supervisor and forge its figures. Use runc or crun.`;
      throw new OrganizerFault('image-unavailable', message);
    }
    const id = idOf(opened);
    const byDigest = { reference: main.reference.replace(/:[^:/]+$/, `@${id}`), pullPolicy: 'IfNotPresent' } as const;
    const account = accountIn({ passwd, group });
    this.located.set(`${id} ${arch}`, { ...main, ...(settings.registry !== null && byDigest), searchPath, account });
    return { ...image, id };
  }
}

function idOf({ pod }: OpenPod): string {
  return statusOfContainer(pod, 'main')?.imageID.replace(/^.*(?=sha256:)/, '') ?? '';
}
