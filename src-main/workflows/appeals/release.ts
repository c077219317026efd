import { checkSelection, hasDeadlinePassed, type Competition, type PlannedChange } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { standingEntries, type Label, type Outcome, type Snapshot } from '../../model/index.ts';
import { mayBeInSet } from '../../scoring/index.ts';

/** A team's result on a hidden case. It says nothing of the case's tests or logs. */
export interface HiddenOutcome {
  case: string;
  track: string;
  outcome: Outcome;
  /** Null when the case does not count. */
  points: number | null;
  void: boolean;
  /** `rejected`: the audit or an organizer took the patch for a bypass. */
  patches: { name: string; label: Label | null; rejected: boolean }[];
}

export const areEntriesFixed = (snapshot: Snapshot): boolean => snapshot.frozen || hasDeadlinePassed(snapshot);

/** False again if the release is undone, or if teams can enter versions again. */
export function areOutcomesReleased(snapshot: Snapshot, team: string): boolean {
  return (
    areEntriesFixed(snapshot) &&
    standingEntries(snapshot.journal).some(
      ({ decision }) => decision.kind === 'outcomes-release' && decision.teams.includes(team),
    )
  );
}

/** The cases whose names the team may know: the public ones, those of a rebuttal packet, and its own released outcomes. */
export function casesKnownTo(snapshot: Snapshot, team: string): Set<string> {
  const results = areOutcomesReleased(snapshot, team) ? snapshot.results : [];
  return new Set([
    // A case.yaml that cannot be read may be a hidden case's.
    ...snapshot.cases.filter((item) => !mayBeInSet(item, 'hidden')).map(({ id }) => id),
    ...standingEntries(snapshot.journal).flatMap(({ decision }) =>
      decision.kind === 'rebuttal-release' ? decision.cases : [],
    ),
    ...results.filter((result) => result.team === team).map((result) => result.case),
  ]);
}

/** Null until they are released to the team. */
export async function hiddenOutcomesOf(competition: Competition, team: string): Promise<HiddenOutcome[] | null> {
  const snapshot = await competition.snapshot();
  if (!areOutcomesReleased(snapshot, team)) return null;
  const hidden = new Set(snapshot.cases.filter(({ set }) => set === 'hidden').map(({ id }) => id));
  return (await competition.verdicts(snapshot))
    .filter((verdict) => verdict.team === team && hidden.has(verdict.case))
    .map((verdict) => ({
      case: verdict.case,
      track: verdict.track,
      outcome: verdict.outcome,
      points: verdict.points,
      void: verdict.void,
      patches: verdict.patches.map(({ name, label, failure }) => ({
        name,
        label,
        rejected: failure?.reason === 'bypass',
      })),
    }));
}

/** By default to every team that does not have them yet. */
export async function planRelease(competition: Competition, only?: string[]): Promise<PlannedChange> {
  checkSelection(await competition.roster(), { teams: only });
  const snapshot = await competition.snapshot();
  if (!snapshot.cases.some(({ set }) => set === 'hidden'))
    throw new InputError('No case is hidden.', "A team's feedback holds its outcomes on the public cases.");
  if (!areEntriesFixed(snapshot))
    throw new InputError('Teams can still enter versions, and could fit them to the hidden cases.', 'Freeze first.');
  const teams = snapshot.teams
    .map(({ id }) => id)
    .filter((team) => (only?.includes(team) ?? true) && !areOutcomesReleased(snapshot, team));
  if (teams.length === 0)
    throw new InputError('These outcomes are released already.', 'The journal says when, and can undo it.');
  return { decisions: [{ kind: 'outcomes-release', teams }] };
}
