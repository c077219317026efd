import { OrganizerFault } from '../../lib/index.ts';

// In the words of Docker, containerd, Podman and CRI-O. Each has a space, which an image's name cannot smuggle in.
const NO_SUCH_IMAGE = [
  /manifest unknown|name unknown|repository name not known to registry/i,
  /failed to resolve (reference|image).*: not found(\.|$)/im,
  /no matching manifest for|no match for platform in manifest|no image found in (manifest list|image index)/i,
  /invalid reference format|invalid repository name|invalid checksum digest/i,
];
// With a mirror, one message may hold several answers.
const TROUBLE = /too many requests|toomanyrequests: |rate limit| 5\d\d |dial tcp|i\/o timeout|deadline exceeded/i;

/** An image could not be had, for a reason that says nothing about the image. No entry is ever blamed for this. */
export class ImageSupplyFault extends OrganizerFault {
  constructor(message: string) {
    super('image-unavailable', message);
  }
}

/**
 * Whether an engine's complaint clearly says that there is no such image. "Access denied" does not: the image may be
 * private, and the organizer's login missing or expired.
 */
export function saysNoSuchImage(complaint: string): boolean {
  return NO_SUCH_IMAGE.some((words) => words.test(complaint)) && !TROUBLE.test(complaint);
}
