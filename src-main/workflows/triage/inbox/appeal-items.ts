import { appealsOf, type Snapshot, type SnapshotResult, type Verdict } from '../../../model/index.ts';
import { standingRulings, verdictJudge } from '../../../scoring/index.ts';
import type { AppealItem, Exhibit } from './item.ts';

/** The first patch that failed, since that is most likely what the team contests. */
function exhibitOf({ id, team, facts }: SnapshotResult, verdict: Verdict): Exhibit {
  const failed = verdict.patches.findIndex(({ failure }) => failure !== null);
  const index = Math.max(0, failed);
  const patch = facts.patches[index];
  return {
    team,
    attempt: id,
    patch: patch?.applied ? { index, name: patch.name } : null,
    log: patch?.build?.log ?? facts.stages.find(({ status }) => status === 'failed')?.log ?? null,
  };
}

/** One item for each appeal. Unlike other items, it stays when its case is void or its team is disqualified. */
export function appealItems(snapshot: Snapshot): AppealItem[] {
  const appeals = appealsOf(snapshot.journal);
  if (appeals.length === 0) return [];
  const [judge, { voidCases, disqualified }] = [verdictJudge(snapshot), standingRulings(snapshot)];
  return appeals.flatMap(({ id, team, case: caseId, about, received, reason, state, answer }): AppealItem[] => {
    if (state === 'withdrawn') return [];
    const result = snapshot.results.find((each) => each.team === team && each.case === caseId);
    const verdict = result && judge(result);
    const exclusion = caseId === null ? disqualified.get(team) : voidCases.get(caseId);
    return [
      {
        kind: 'appeal',
        id,
        rule: 'appeal',
        title: `Appeal against a ${about}`,
        message: reason,
        about,
        received,
        track: snapshot.cases.find((each) => each.id === caseId)?.track ?? null,
        case: caseId,
        teams: [team],
        outcome: verdict?.outcome ?? null,
        contested: exclusion
          ? `${caseId === null ? 'Disqualified' : 'Voided'} by ${exclusion.who}: ${exclusion.why}`
          : ((verdict?.failure ?? verdict?.patches.find(({ failure }) => failure !== null)?.failure)?.message ?? null),
        exhibits: result && verdict ? [exhibitOf(result, verdict)] : [],
        state,
        // Nobody knows what the remedy would be, so any team's score could move.
        stake: state !== 'open' ? 'none' : snapshot.teams.length > 1 ? 'rank' : 'score',
        entry: answer && { id: answer.id, who: answer.who, when: answer.when, why: answer.why },
      },
    ];
  });
}
