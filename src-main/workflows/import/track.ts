import { editYamlText, findTrackId, parseRules, type YamlEdit } from '../../folder/index.ts';
import { InputError, nearest } from '../../lib/index.ts';
import type { PatchReading, Track } from '../../model/index.ts';

/** What a benchmark's cases need of their track. A track that the import makes gets all of it. */
export interface TrackNeeds {
  scoring: Track['scoring'];
  patches?: PatchReading;
  agentSandbox?: Track['agent_sandbox'];
  agentSeconds?: number;
  agentPackages?: string[];
}

export interface TrackChoice {
  track: Track;
  /** What to change in competition.yaml. */
  edits: YamlEdit[];
  notes: string[];
}

function settingEdits(index: number, { patches, agentSandbox, agentSeconds, agentPackages }: TrackNeeds): YamlEdit[] {
  const settings: [string[], YamlEdit['value'] | undefined][] = [
    [['patches'], patches],
    [['agent_sandbox'], agentSandbox],
    [['limits', 'agent_seconds'], agentSeconds?.toString()],
    [['agent_packages'], agentPackages],
  ];
  return settings.flatMap(([path, value]) => (value === undefined ? [] : { path: ['tracks', index, ...path], value }));
}

/** A track that is there already is never changed, since its results would have to be judged again. */
function adviceOn(track: Track, { patches, agentSandbox, agentPackages = [] }: TrackNeeds): string[] {
  const lacking = agentPackages.filter(
    (name) => track.agent_image === undefined && !track.agent_packages?.includes(name),
  );
  const inRules = `in the rules of the track "${track.id}"`;
  return [
    ...(patches === undefined || track.patches === patches
      ? []
      : [`This benchmark's tools write loose diffs. To admit them, set damaged patches to ${patches} ${inRules}.`]),
    ...(agentSandbox === undefined || track.agent_sandbox === agentSandbox
      ? []
      : [`This benchmark's tools write into their own image. To run them, make it ${agentSandbox} ${inRules}.`]),
    ...(lacking.length === 0
      ? []
      : [`This benchmark's agents may need ${lacking.join(', ')}. Add that to the packages for agents ${inRules}.`]),
  ];
}

/** Finds the track for new cases, or plans to make it. In a competition that `isNew`, every track counts as just made. */
export function chooseTrack(text: string, isNew: boolean, wanted: string | undefined, needs: TrackNeeds): TrackChoice {
  const rules = parseRules(text);
  const ids = rules.tracks.map(({ id }) => id);
  const id = wanted === undefined ? null : findTrackId(rules, wanted);
  const found = rules.tracks.find((each) => (wanted === undefined ? each.scoring === needs.scoring : each.id === id));
  if (found !== undefined && !isNew) return { track: found, edits: [], notes: adviceOn(found, needs) };
  const index = found === undefined ? ids.length : rules.tracks.indexOf(found);
  const edits = settingEdits(index, needs);
  const notes: string[] = [];
  if (found === undefined) {
    if (wanted === undefined) {
      const cause = `No track is scored by ${needs.scoring}.`;
      throw new InputError(cause, 'Add one, or choose a track.', { file: 'competition.yaml' });
    }
    edits.unshift(
      { path: ['tracks', index, 'id'], value: wanted },
      { path: ['tracks', index, 'scoring'], value: needs.scoring },
    );
    const near = nearest(wanted, ids);
    notes.push(
      `The track "${wanted}" is new, and is scored by ${needs.scoring}.${near === null ? '' : ` Did you mean "${near}"?`}`,
    );
  }
  const track = parseRules(editYamlText(text, edits)).tracks[index];
  if (track === undefined) throw new Error('The new track is not in the rules.');
  return { track, edits, notes };
}
