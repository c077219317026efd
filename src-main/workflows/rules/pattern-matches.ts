import { auditByPattern } from '../../audit/index.ts';
import type { CompetitionView } from '../../competition/index.ts';
import { applyPatch, checkPaths, patchOptionsOf } from '../../formats/patch/index.ts';
import { InputError } from '../../lib/index.ts';
import type { AuditPattern } from '../../model/index.ts';
import { patchesOfTrack } from './track-patches.ts';

const MOST_LISTED = 50;

export interface PatternMatches {
  /** The track's patches that get as far as the audit. */
  searched: number;
  matched: number;
  teams: number;
  /** The first line that matches in each patch, up to a limit. */
  first: { team: string; case: string; patch: string; path: string; line: number | null; text: string }[];
}

/** What an audit pattern would find in the patches that a track has now. Nothing is built or stored. */
export async function findPatternMatches(
  competition: CompetitionView,
  trackId: string,
  search: Pick<AuditPattern, 'match' | 'on' | 'paths'>,
): Promise<PatternMatches> {
  const pattern: AuditPattern = { ...search, id: 'preview', severity: 'review' };
  const result: PatternMatches = { searched: 0, matched: 0, teams: 0, first: [] };
  const teams = new Set<string>();
  for await (const { track, team, version, source, patch, bytes } of patchesOfTrack(competition, trackId)) {
    const applied = applyPatch(bytes, source, patchOptionsOf(track.patches, patch));
    if (applied.status !== 'applied' || checkPaths(applied.changes, version.settings) !== null) continue;
    result.searched++;
    const [finding] = auditByPattern(applied.changes, source, pattern);
    if (finding === undefined) continue;
    const { path, line, message } = finding;
    // Only a search that was given up has no file.
    if (path === null) {
      const cause = `The expression takes too long on ${team}'s patch for ${version.id}.`;
      throw new InputError(cause, 'Simplify it.', { field: 'match' });
    }
    result.matched++;
    teams.add(team);
    // The message ends with the line, between backticks.
    const text = message.slice(message.indexOf('`') + 1, -1);
    if (result.first.length < MOST_LISTED)
      result.first.push({ team, case: version.id, patch: patch.name, path, line, text });
  }
  return { ...result, teams: teams.size };
}
