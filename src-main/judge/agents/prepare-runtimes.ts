import { checkAgent, openAgent, preparePinnedRuntime } from '../../agent/index.ts';
import type { Roster } from '../../model/index.ts';
import type { Session } from '../session.ts';

/** Gets the image of every agent on every track that it enters. An entry's own failure is left for its judging. */
export async function prepareRuntimes(session: Session, { entries, rules }: Roster): Promise<void> {
  const { store, runner, signal, activities } = session;
  for (const { team, tracks, submission } of entries) {
    if (submission.kind !== 'agent' || checkAgent(store.blobs, submission.files) !== null) continue;
    const agent = openAgent(store.blobs, submission.files);
    // An agent's image belongs to no case.
    await activities.during({ kind: 'image', case: '', team }, async (activity) => {
      const onProgress = (detail: string): void => activity.update({ detail });
      const tools = { runner, signal, store, blobs: store.blobs, onProgress };
      for (const track of rules.tracks) {
        if (tracks.includes(track.id)) await preparePinnedRuntime(store, tools, { track, team, agent });
      }
    });
  }
}
