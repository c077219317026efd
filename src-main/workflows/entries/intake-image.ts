import { checkAgent, ImagePin, openAgent } from '../../agent/index.ts';
import { withSession, type Competition } from '../../competition/index.ts';
import { OUTLINE } from '../../folder/index.ts';
import { InputError, OrganizerFault } from '../../lib/index.ts';
import type { Submission } from '../../model/index.ts';

/** The image that an agent brings. `id` is null when Docker could not have it, so that the name may yet move. */
export interface OwnImage {
  name: string;
  id: string | null;
}

async function idOf(competition: Competition, name: string): Promise<string | null> {
  try {
    return await withSession(
      competition,
      { runner: 'docker', view: competition.about(OUTLINE) },
      async ({ runner, signal }) => {
        const request = { arch: null, blobs: competition.blobs, signal, onProgress: () => undefined };
        return (await runner.prepareImage({ ...request, source: { kind: 'image', name } })).id;
      },
    );
  } catch (error) {
    if (error instanceof InputError || error instanceof OrganizerFault) return null;
    throw error;
  }
}

/** Looks up an agent's own image as it arrives, or its team could change it after the deadline. `pin` holds it to that. */
export async function findOwnImage(
  competition: Competition,
  team: string,
  submission: Submission,
): Promise<{ image: OwnImage; pin: () => void } | null> {
  if (submission.kind !== 'agent' || checkAgent(competition.blobs, submission.files) !== null) return null;
  const agent = openAgent(competition.blobs, submission.files);
  if (agent.image === null) return null;
  const pin = new ImagePin(competition.store, team, agent);
  const [pinned, id] = [pin.find(), await idOf(competition, agent.image)];
  if (pinned !== null && id !== null && pinned !== id) {
    throw new InputError(
      `These very files came before, when ${agent.image} was another image, and they keep that one.`,
      'To enter the new image, change `agent.version` in agent.yaml.',
    );
  }
  return { image: { name: agent.image, id: pinned ?? id }, pin: () => void (id === null || pin.keep(id)) };
}
