import { resolve } from 'node:path';
import { InputError } from '../lib/index.ts';
import { competitionSchema, resolveRules, type Rules, type Track } from '../model/index.ts';
import { isFolder, nameKey } from './files/names.ts';
import { readText } from './files/saved-text.ts';
import { problemOf, relativeProblem } from './problems.ts';
import { findYaml, MAX_YAML_BYTES, parseYaml } from './yaml/yaml-file.ts';

function indexOfRepeat(names: string[]): number {
  return names.map(nameKey).findIndex((key, index, keys) => keys.indexOf(key) < index);
}

export function parseRules(text: string, file: string = 'competition.yaml'): Rules {
  const { value, refuse } = parseYaml(text, competitionSchema, file);
  const tracks = value.tracks.map((track) => ({ ...track, id: track.id.normalize('NFC') }));
  const track = indexOfRepeat(tracks.map(({ id }) => id));
  if (track >= 0) {
    throw refuse(['tracks', track, 'id'], `Two tracks have the id "${tracks[track]?.id}".`, 'Give each its own.');
  }
  const model = indexOfRepeat(value.models.map(({ name }) => name));
  if (model >= 0) {
    throw refuse(['models', model], `The model "${value.models[model]?.name}" is listed twice.`, 'Keep one of them.');
  }
  return resolveRules({ ...value, tracks });
}

/** The path of the folder's competition.yaml, however it is spelled; null if it has none. */
export function findRulesFile(folder: string): string | null {
  return isFolder(folder) ? (findYaml(folder, 'competition')?.path ?? null) : null;
}

export function readRules(folder: string): Rules {
  const root = resolve(folder);
  try {
    const file = findRulesFile(root);
    if (file !== null) return parseRules(readText(file, MAX_YAML_BYTES), file);
  } catch (error) {
    const problem = relativeProblem(problemOf(error, root), root);
    throw new InputError(problem.cause, problem.cure, problem);
  }
  throw new InputError(
    isFolder(root) ? 'There is no competition.yaml in this folder.' : 'There is no such folder.',
    'Name a competition folder, or start one with `patchcourt init`.',
    { file: folder },
  );
}

/** All that the readers of cases and entries know of the rules. No other change of the rules makes them read again. */
export interface TrackList {
  tracks: readonly Pick<Track, 'id' | 'scoring'>[];
}

export function trackListOf({ tracks }: TrackList): TrackList {
  return { tracks: tracks.map(({ id, scoring }) => ({ id, scoring })) };
}

/** The id of the track that a case or an entry names, in any letter case. */
export function findTrackId(rules: TrackList, written: string): string | null {
  return rules.tracks.find(({ id }) => nameKey(id) === nameKey(written))?.id ?? null;
}
