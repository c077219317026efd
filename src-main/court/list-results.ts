import { pairKey } from '../judge/pairs.ts';
import type { Failure } from '../model/facts.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Verdict } from '../model/verdicts.ts';
import type { AuditVerdict, CaseSet, Label, Outcome } from '../model/vocabulary.ts';
import type { Court } from './court.ts';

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
  labels: Label[];
  /** The worst of its patches'. */
  audit: AuditVerdict | null;
  points: number | null;
  solved: boolean;
  stale: boolean;
  void: boolean;
  seconds: number | null;
}

export interface ResultFilter {
  track?: string;
  team?: string;
  case?: string;
  set?: CaseSet;
  outcome?: Outcome | 'pending';
  label?: Label;
  audit?: AuditVerdict;
  /** Found in the team, the case or the reason. */
  text?: string;
  offset?: number;
  limit?: number;
}

const rowsOf = new WeakMap<Snapshot, ResultRow[]>();

function worstAudit({ patches }: Verdict): AuditVerdict | null {
  return (
    (['reject', 'review', 'pass'] as const).find((audit) => patches.some((patch) => patch.audit === audit)) ?? null
  );
}

function makeRows(snapshot: Snapshot, verdicts: readonly Verdict[]): ResultRow[] {
  const places = new Map(snapshot.results.map((result, at) => [pairKey(result.team, result.case), at]));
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
          labels: verdict?.patches.flatMap(({ label, counted }) => (counted && label !== null ? label : [])) ?? [],
          audit: verdict ? worstAudit(verdict) : null,
          points: verdict?.points ?? null,
          solved: verdict?.solved ?? false,
          stale: verdict?.stale ?? false,
          void: verdict?.void ?? passesAsItStands,
          seconds: snapshot.results[at]?.facts.stages.reduce((sum, stage) => sum + stage.seconds, 0) ?? null,
        },
      ];
    }),
  );
}

function matches(row: ResultRow, filter: ResultFilter): boolean {
  const text = filter.text?.toLowerCase() ?? '';
  return (
    (['track', 'team', 'case', 'set', 'audit'] as const).every(
      (key) => filter[key] === undefined || filter[key] === row[key],
    ) &&
    (filter.outcome === undefined || filter.outcome === (row.outcome ?? (row.void ? null : 'pending'))) &&
    (filter.label === undefined || row.labels.includes(filter.label)) &&
    (text === '' || [row.team, row.case, row.failure?.reason ?? ''].some((field) => field.toLowerCase().includes(text)))
  );
}

/** A page of the rows that match, case by case. `total` counts the matches and `hidden` the rest. */
export async function listResults(
  court: Court,
  filter: ResultFilter = {},
): Promise<{ rows: ResultRow[]; total: number; hidden: number }> {
  const snapshot = await court.snapshot();
  const all = rowsOf.get(snapshot) ?? makeRows(snapshot, await court.verdicts(snapshot));
  rowsOf.set(snapshot, all);
  const matching = all.filter((row) => matches(row, filter));
  const { offset = 0, limit = Infinity } = filter;
  return { rows: matching.slice(offset, offset + limit), total: matching.length, hidden: all.length - matching.length };
}
