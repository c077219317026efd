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

function holdsFolders({ kind, path }: Child): boolean {
  return kind === 'folder' && listChildren(path).some((child) => child.kind === 'folder');
}

/** The cases as a sender may know them. Whatever is decided from this alone cannot confirm a guess at a hidden case's id. */
export interface SenderView {
  cases: Pick<Roster, 'cases' | 'brokenCases' | 'unreadCases'>;
  hasSecrets: boolean;
  /** The names in an entry's patches/ that may be hidden cases, and the tracks that those could belong to. */
  unlistedIn: (entry: string) => {
    names: string[];
    tracks: string[];
    /** Those of the names that hold folders, as hidden/ does in hidden/CASE/1.diff. */
    holders: string[];
  };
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
      const unlisted = offers.filter((offer) => matchId(caseNameOf(offer), ids) === null);
      const names = uniq(unlisted.map(caseNameOf));
      const holders = unlisted.filter(holdsFolders).map(({ name }) => name);
      return { names, holders, tracks: names.length > 0 ? uniq(secret.flatMap(({ track }) => track ?? [])) : [] };
    },
  };
}
