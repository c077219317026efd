import { partition, uniq } from 'es-toolkit/array';
import {
  caseNameOf,
  findChild,
  isFolder,
  listChildren,
  matchId,
  tracksOfCases,
  type Child,
} from '../../folder/index.ts';
import type { Roster } from '../../model/index.ts';

const NOTE = /\.(md|txt)$/i;

/** What lies in an entry's patches/ folder. A link is never followed. */
export function listPatches(entry: string): Child[] {
  const patches = isFolder(entry) ? findChild(entry, 'patches') : null;
  return patches?.kind === 'folder' ? listChildren(patches.path) : [];
}

/** The cases as a sender may know them. Whatever is decided from this alone cannot confirm a guess at a hidden case's id. */
export interface SenderView {
  cases: Pick<Roster, 'cases' | 'brokenCases' | 'unreadCases'>;
  hasSecrets: boolean;
  /** The names in an entry's patches/ that may be hidden cases, and the tracks that those could belong to. */
  unlistedIn: (entry: string) => { names: string[]; tracks: string[] };
}

/** Without `known`, the sender is an organizer and knows every case. */
export function senderViewOf(roster: Roster, known?: ReadonlySet<string>): SenderView {
  const places = [...tracksOfCases(roster)].map(([id, track]) => ({ id, track }));
  const [open, secret] = partition(places, ({ id }) => known?.has(id) ?? true);
  const ids = open.map(({ id }) => id);
  return {
    cases: { cases: [], brokenCases: [], unreadCases: open },
    hasSecrets: secret.length > 0,
    unlistedIn(entry) {
      const offers =
        secret.length > 0 ? listPatches(entry).filter(({ kind, name }) => kind === 'folder' || !NOTE.test(name)) : [];
      const names = uniq(offers.map(caseNameOf).filter((name) => matchId(name, ids) === null));
      return { names, tracks: names.length > 0 ? uniq(secret.flatMap(({ track }) => track ?? [])) : [] };
    },
  };
}
