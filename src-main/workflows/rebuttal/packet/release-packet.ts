import type { Competition } from '../../../competition/index.ts';
import { InputError, type Hash } from '../../../lib/index.ts';
import { journalRelease, makePacket } from './packet.ts';
import { zipPacket } from './write-packet.ts';

/** The packet as a zip, provided that it is still the packet that the organizer looked at. */
export async function releaseShownPacket(
  competition: Competition,
  shownHash: Hash,
  signature: () => { who: string; why: string },
): Promise<Buffer> {
  const packet = await makePacket(competition, {});
  if (packet.hash !== shownHash)
    throw new InputError('The packet has changed since it was shown.', 'Look at it again.');
  const zip = await zipPacket(competition.blobs, packet.files);
  journalRelease(competition, packet, signature);
  return zip;
}
