import { hashValue, OrganizerFault } from '../../lib/index.ts';
import {
  DEBIAN_ARCHITECTURE,
  hashTree,
  type Architecture,
  type DependencyLock,
  type ImageSource,
} from '../../model/index.ts';
import { debianRecipe } from './debian.ts';
import { NATIVE_SET_UP } from './native/set-up.ts';

/** Raise it when a lock's files would give a different image. */
const LOCK_RECIPE_VERSION = 1;

/** Only the files count, so locks that list them in another order or for another case share an image. */
function lockDigest({ packages }: DependencyLock): string {
  return hashValue([LOCK_RECIPE_VERSION, packages.map(({ sha256 }) => sha256).sort()]).slice(0, 16);
}

const IMAGE_NAME = /^[a-z0-9](?!.*\.\.)[\w.:/@-]*$/i;

/** The tag under which Patchcourt keeps what it made or pulled. */
export function ownTag(source: ImageSource, arch: Architecture): string {
  if (source.kind === 'packages') return debianRecipe(source.packages, arch, source.release).tag;
  if (source.kind === 'native-compilers')
    return `patchcourt/native:${DEBIAN_ARCHITECTURE[arch]}-${hashValue([source.base, NATIVE_SET_UP]).slice(0, 16)}`;
  if (source.kind === 'lock') return `patchcourt/lock:${DEBIAN_ARCHITECTURE[arch]}-${lockDigest(source.lock)}`;
  if (source.kind === 'image' && !IMAGE_NAME.test(source.name)) {
    throw new OrganizerFault('image-unavailable', `"${source.name}" is not an image's name. Give one like my/c:1.`);
  }
  const digest = hashValue(source.kind === 'image' ? source.name : [source.dockerfile, hashTree(source.context)]);
  return `patchcourt/${source.kind}:${DEBIAN_ARCHITECTURE[arch]}-${digest.slice(0, 16)}`;
}

/** Where `images push` puts an image, and a cluster finds it. */
export function registryName(registry: string, source: ImageSource, arch: Architecture): string {
  const alias = source.kind === 'dockerfile' ? source.alias : undefined;
  return `${registry}/${ownTag(alias === undefined ? source : { kind: 'image', name: alias }, arch)}`;
}

/** What to call an image that may not be made yet. Its tag is not known until its architecture is. */
export function imageName(source: ImageSource, arch: Architecture | null): string {
  if (source.kind === 'image') return source.name;
  if (arch !== null) return ownTag(source, arch);
  return source.kind === 'packages'
    ? `Debian with ${source.packages.join(' ') || 'nothing more'}`
    : `from a ${source.kind}`;
}
