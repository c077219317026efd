import { hashValue, type Hash } from '../../lib/index.ts';
import type { Store } from '../../store/index.ts';
import type { Agent } from '../entry/check.ts';

/** The id that the name of a version's image first stood for. A cluster's ids are not Docker's, so each has its own. */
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

  /** Gives the id that stands, which is this one unless there was one before. */
  keep(id: string): string {
    const earlier = this.find();
    if (earlier === null) this.store.cache.keep(this.key, id);
    return earlier ?? id;
  }
}
