import { resolve } from 'node:path';
import { compareNatural, hashValue, InputError, suggest, type Problem } from '../../lib/index.ts';
import {
  entrySchema,
  MAX_PATCHES_PER_CASE,
  scoringOf,
  type Blobs,
  type CasePlace,
  type EntrySettings,
  type EntryVersion,
  type Submission,
} from '../../model/index.ts';
import { findChild, type Child } from '../files/names.ts';
import { problemOf, relativeProblem } from '../problems.ts';
import { findTrackId, type TrackList } from '../read-rules.ts';
import { findYaml, readYaml } from '../yaml/yaml-file.ts';
import { readAgent } from './read-agent.ts';
import { readPatches, refuseLink } from './read-patches.ts';

/** Of the cases, an entry's reader knows only their names and tracks. */
export interface CaseLists {
  cases: readonly { id: string; settings: { track: string } }[];
  brokenCases: readonly CasePlace[];
  unreadCases?: readonly CasePlace[];
}

export interface EntryContext extends CaseLists {
  rules: TrackList;
  team: string;
  /** Problems name their files from this folder. */
  root: string;
  /** Read in place of the entry's own entry.yaml. */
  details?: Child | null;
  /** Entered beside the tracks of the patches' cases, unless entry.yaml names the tracks. */
  moreTracks?: readonly string[];
}

const NO_SUCH_TRACK = 'The competition has no track';

/** Such an entry may be the team's mistake, or may have been right until the organizer renamed the track. */
export function namesUnknownTrack(problem: Problem | null): boolean {
  return problem?.cause.includes(NO_SUCH_TRACK) === true;
}

export function readEntrySettings(file: Child | null, rules: TrackList): EntrySettings {
  if (file === null) return entrySchema.parse({});
  refuseLink(file);
  const { value, refuse } = readYaml(file.path, entrySchema);
  if (value.tracks === undefined) return value;
  const tracks = value.tracks.map((written, index) => {
    const id = findTrackId(rules, written);
    if (id !== null) return id;
    const ids = rules.tracks.map((track) => track.id);
    throw refuse(['tracks', index], `${NO_SUCH_TRACK} "${written}".`, suggest(written, ids));
  });
  return { ...value, tracks };
}

/** In natural order. */
export function tracksOfCases({ cases, brokenCases, unreadCases = [] }: CaseLists): Map<string, string | null> {
  const places = [...cases.map(({ id, settings }) => ({ id, track: settings.track })), ...brokenCases, ...unreadCases];
  return new Map(places.sort((a, b) => compareNatural(a.id, b.id)).map(({ id, track }) => [id, track]));
}

async function readSubmission(
  folder: string,
  context: EntryContext,
  blobs: Blobs,
  warnings: Problem[],
): Promise<Submission> {
  const offers = ['patches', 'agent', 'agent-submission.zip'].map((name) => findChild(folder, name));
  const [offer, rival] = offers.filter((child) => child !== null);
  if (offer === undefined) {
    const cure = 'Add patches/CASE/NAME.diff, an agent/ folder or agent-submission.zip.';
    warnings.push({ file: folder, line: null, cause: 'This entry offers nothing.', cure });
    return { kind: 'patches', cases: [] };
  }
  if (rival !== undefined) {
    throw new InputError(`This entry has both ${offer.name} and ${rival.name}.`, 'Keep one of them.', { file: folder });
  }
  refuseLink(offer);
  if (offer !== offers[0]) return readAgent(offer.path, blobs);
  const counted = [...tracksOfCases(context)].map(([id, trackId]) => {
    const track = context.rules.tracks.find((each) => each.id === trackId);
    return [id, track ? scoringOf(track).patchesPerCase : MAX_PATCHES_PER_CASE] as const;
  });
  const read = await readPatches(offer.path, new Map(counted), blobs);
  warnings.push(...read.warnings);
  const cases = read.cases.map((item) => ({
    ...item,
    problem: item.problem && relativeProblem(item.problem, context.root),
  }));
  return { kind: 'patches', cases };
}

function resolveTracks(settings: EntrySettings, submission: Submission, context: EntryContext): string[] {
  const all = context.rules.tracks.map(({ id }) => id);
  const trackOf = tracksOfCases(context);
  const offered = submission.kind === 'patches' ? submission.cases.map((item) => trackOf.get(item.case)) : all;
  const entered = settings.tracks ?? [...offered, ...(context.moreTracks ?? [])];
  return all.filter((id) => entered.includes(id));
}

/** Reads an entry's folder into blobs, wherever it lies. Whatever is wrong in it makes the submission `broken`. */
export async function readEntry(entryFolder: string, context: EntryContext, blobs: Blobs): Promise<EntryVersion> {
  const folder = resolve(entryFolder);
  const { team, root } = context;
  const broken = (error: unknown): Submission => ({
    kind: 'broken',
    problem: relativeProblem(problemOf(error, folder), root),
  });
  const warnings: Problem[] = [];
  // The offer is read even when entry.yaml is wrong, since it shows which tracks the team meant to enter.
  const offered = await readSubmission(folder, context, blobs, warnings).catch(broken);
  let submission = offered;
  let settings = entrySchema.parse({});
  try {
    settings = readEntrySettings(context.details ?? findYaml(folder, 'entry'), context.rules);
  } catch (error) {
    submission = broken(error);
  }
  const content = submission.kind === 'agent' ? submission.version : submission;
  return {
    team,
    hash: hashValue({ team, content, disclosures: settings.disclosures }),
    settings,
    tracks: resolveTracks(settings, offered, context),
    submission,
    warnings: warnings.map((warning) => relativeProblem(warning, root)),
  };
}
