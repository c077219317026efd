import { hashValue, type Hash } from '../../lib/index.ts';
import type { Store } from '../../store/index.ts';
import type { Agent } from '../entry/check.ts';

/**
 * The image id that an entry's image name had when it was first used. Docker and a cluster have different ids, so each
 * has its own pin.
 */
export class ImagePin {
  private readonly store: Store;
  private readonly key: Hash;

  constructor(store: Store, team: string, agent: Agent, where: 'docker' | 'cluster' = 'docker') {
    this.store = store;
    this.key = hashValue([where === 'docker' ? 'agent-image' : 'agent-image-on-cluster', team, agent.files.content]);
  }

  find(): string | null {
    return this.store.cache.find<string>(this.key);
  }

  /** Pins this id unless an id is pinned already. Returns the pinned id. */
  keep(id: string): string {
    const earlier = this.find();
    if (earlier === null) this.store.cache.keep(this.key, id);
    return earlier ?? id;
  }
}
