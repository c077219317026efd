import { randomUUID } from 'node:crypto';
import { hashValue, type Hash } from '../lib/index.ts';
import type { Attempt, Purpose } from '../model/index.ts';
import type { Store } from '../store/index.ts';

/** How one attempt uses the cache of builds, suites and agents' runs. */
export interface CacheUse {
  /** `refresh` works again and keeps the result; `bypass` works again and keeps nothing. */
  cache: 'use' | 'refresh' | 'bypass';
  /**
   * A staged rerun keeps its work in a scope of its own, and the attempts that follow it once it is applied look there
   * first. Otherwise the next change to the case would bring back the work that the organizer had replaced.
   */
  cacheScope?: string;
}

/** `counting` is the attempt that counts now, for an official one. */
export function cacheUseOf(purpose: Purpose, rerun: boolean, counting: Attempt | null): CacheUse {
  if (!rerun) return { cache: 'use', cacheScope: counting?.facts.cacheScope };
  if (purpose === 'staged') return { cache: 'refresh', cacheScope: randomUUID() };
  return { cache: purpose === 'official' ? 'refresh' : 'bypass' };
}

export type WorkCache = Pick<Store['cache'], 'find' | 'keep'>;

export function workCacheOf({ cache }: Store, { cache: policy, cacheScope: scope }: CacheUse): WorkCache {
  if (scope === undefined) return cache;
  // Work that the staged rerun did not do is shared with the other teams as usual.
  const placeOf = (key: Hash): Hash => {
    const scoped = hashValue([scope, key]);
    return policy === 'refresh' || cache.find(scoped) !== null ? scoped : key;
  };
  return {
    find: <Facts>(key: Hash) => cache.find<Facts>(placeOf(key)),
    keep: (key, facts) => cache.keep(placeOf(key), facts),
  };
}
