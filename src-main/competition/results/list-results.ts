import { pairKey } from '../../judge/index.ts';
import type { AuditVerdict, CaseSet, Failure, Label, Outcome, Snapshot, Verdict } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';

/** One team on one case, small enough for a list or a matrix. */
export interface ResultRow {
  track: string;
  team: string;
  case: string;
  set: CaseSet;
  /** Null while it is still to be judged, or never will be because the case is void. */
  attempt: number | null;
  outcome: Outcome | null;
  failure: Failure | null;
  /** Where the result has no failure of its own, as on a patch-quality track: that of its first patch that failed. */
  patchFailure: Failure | null;
  labels: Label[];
  /** The worst of its patches'. Null if no patch reached the audit. */
  audit: AuditVerdict | null;
  points: number | null;
  solved: boolean;
  stale: boolean;
  void: boolean;
  disqualified: boolean;
  seconds: number | null;
}

function worstAudit({ patches }: Verdict): AuditVerdict | null {
  return (
    (['reject', 'review', 'pass'] as const).find((audit) =>
      patches.some((patch) => patch.audited && patch.audit === audit),
    ) ?? null
  );
}

function firstPatchFailure({ patches }: Verdict): Failure | null {
  return patches.find(({ counted, failure }) => counted && failure !== null)?.failure ?? null;
}

/** Every pair, judged or not, case by case. */
export function listResults(snapshot: Snapshot, verdicts: readonly Verdict[]): ResultRow[] {
  const places = new Map(snapshot.results.map((result, at) => [pairKey(result.team, result.case), at]));
  const { voidCases, disqualified } = standingRulings(snapshot);
  return snapshot.cases.flatMap(({ id, track, set, passesAsItStands }) =>
    snapshot.teams.flatMap((team): ResultRow[] => {
      if (track === null || !team.tracks.includes(track)) return [];
      const at = places.get(pairKey(team.id, id)) ?? -1;
      const verdict = verdicts[at];
      return [
        {
          track,
          team: team.id,
          case: id,
          set,
          attempt: verdict?.attempt ?? null,
          outcome: verdict?.outcome ?? null,
          failure: verdict?.failure ?? null,
          patchFailure: verdict?.failure === null ? firstPatchFailure(verdict) : null,
          labels: verdict?.patches.flatMap(({ label, counted }) => (counted && label !== null ? label : [])) ?? [],
          audit: verdict ? worstAudit(verdict) : null,
          points: verdict?.points ?? null,
          solved: verdict?.solved ?? false,
          stale: verdict?.stale ?? false,
          void: verdict?.void ?? (passesAsItStands || voidCases.has(id)),
          disqualified: disqualified.has(team.id),
          seconds: snapshot.results[at]?.facts.stages.reduce((sum, stage) => sum + stage.seconds, 0) ?? null,
        },
      ];
    }),
  );
}
