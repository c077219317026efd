import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { OrganizerFault } from '../../../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, type Architecture, type Tree } from '../../../../model/index.ts';
import { packTree } from '../../../archive.ts';
import { noEmulator } from '../../../images/emulation.ts';
import type { ImageRequest } from '../../../sandbox.ts';
import type { Engine } from '../../connection/engine.ts';
import { openSession } from './buildkit-session.ts';
import { followProgress } from '../progress.ts';
import { proxyArguments } from './proxies.ts';
import { loginsForBases } from '../registry-login.ts';

/** From this version on, `docker build` uses BuildKit. */
const BUILDKIT_VERSION = 23;
const BASE_ID = /(?<=^FROM )sha256:[0-9a-f]{64}/gim;

interface Build {
  tag: string;
  arch: Architecture;
  /** A path in the context. */
  dockerfile: string;
  context: Tree;
  /** Gets an image that a FROM line names, and returns a name by which the engine knows it. */
  obtainBase: (name: string) => Promise<string>;
}

export const platformOf = (arch: Architecture): string => `linux/${DEBIAN_ARCHITECTURE[arch]}`;

function readDockerfile({ context, dockerfile }: Build, { blobs }: ImageRequest): string {
  const entry = context.find(({ path }) => path === dockerfile);
  return entry?.kind === 'file' ? blobs.read(entry.blob).toString() : '';
}

/** BuildKit takes no id in a FROM line, so each id is replaced by a name of that image. */
async function withNamedBases(build: Build, request: ImageRequest): Promise<Tree> {
  let text = readDockerfile(build, request);
  const ids = new Set(text.match(BASE_ID));
  if (ids.size === 0) return build.context;
  for (const id of ids) text = text.replaceAll(id, await build.obtainBase(id));
  const changed = { blob: request.blobs.put(text), bytes: Buffer.byteLength(text) };
  return build.context.map((entry) => (entry.path === build.dockerfile ? { ...entry, ...changed } : entry));
}

async function runBuilder(engine: Engine, build: Build, request: ImageRequest): Promise<void> {
  const options = {
    t: build.tag,
    dockerfile: build.dockerfile,
    platform: platformOf(build.arch),
    forcerm: true,
    buildargs: proxyArguments(engine.address),
    abortSignal: request.signal,
  };
  const pack = (context: Tree): Readable => Readable.from(packTree(request.blobs, context));
  const follow = (response: Promise<NodeJS.ReadableStream>): Promise<void> =>
    followProgress(engine, 'build the image', response, request);
  // The classic builder loses the platform on the containerd store, but every engine with that store has BuildKit.
  if (Number.parseInt(engine.info.ServerVersion) < BUILDKIT_VERSION) {
    const registryconfig = loginsForBases(readDockerfile(build, request));
    return follow(engine.docker.buildImage(pack(build.context), { ...options, registryconfig }));
  }
  const context = await withNamedBases(build, request);
  const session = await openSession(engine, () => pack(context));
  try {
    // Given the version as a number, dockerode opens no session of its own.
    await follow(engine.docker.buildImage(Readable.from([]), { ...options, ...(session.options as object) }));
  } finally {
    session.close();
  }
}

export async function buildImage(engine: Engine, build: Build, request: ImageRequest): Promise<void> {
  await runBuilder(engine, { ...build, dockerfile: posix.normalize(build.dockerfile) }, request).catch(
    (error: unknown) => {
      const unrunnable = error instanceof OrganizerFault && /exec format error/i.test(error.message);
      throw unrunnable && build.arch !== engine.arch ? noEmulator(build.arch) : error;
    },
  );
}
