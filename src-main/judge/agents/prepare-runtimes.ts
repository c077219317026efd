import { checkAgent, openAgent, preparePinnedRuntime } from '../../agent/index.ts';
import type { Roster } from '../../model/index.ts';
import type { Session } from '../session.ts';

/** Gets the image of every agent on every track that it enters. An entry's own failure is left for its judging. */
export async function prepareRuntimes({ store, runner, signal }: Session, { entries, rules }: Roster): Promise<void> {
  const tools = { runner, signal, store, blobs: store.blobs, onProgress: () => undefined };
  for (const { team, tracks, submission } of entries) {
    if (submission.kind !== 'agent' || checkAgent(store.blobs, submission.files) !== null) continue;
    const agent = openAgent(store.blobs, submission.files);
    for (const track of rules.tracks) {
      if (tracks.includes(track.id)) await preparePinnedRuntime(store, tools, { track, team, agent });
    }
  }
}
