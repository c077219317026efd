import { describeProblem, groupBy } from '../../lib/index.ts';
import type { Caveat, Roster, Snapshot, Verdict } from '../../model/index.ts';
import type { Ranking } from '../../scoring/index.ts';

/** One caveat for each cause, since a stopped engine gives every result the same fault. */
function faultsByCause(verdicts: Verdict[]): Caveat[] {
  const faults = verdicts.filter((verdict) => verdict.outcome === 'organizer-fault' && !verdict.void);
  return [...groupBy(faults, ({ failure }) => failure?.reason ?? '').values()].map((group) => {
    const cases = [...new Set(group.map((verdict) => verdict.case))];
    const others = cases.length > 3 ? ` and ${cases.length - 3} more` : '';
    return {
      code: 'organizer-fault',
      message: `${cases.slice(0, 3).join(', ')}${others}: ${group[0]?.failure?.message}`,
    };
  });
}

/** What the organizer should look at, the most pressing first. */
export function listNeeds(roster: Roster, snapshot: Snapshot, verdicts: Verdict[], ranking: Ranking): Caveat[] {
  const toldInFull = ['broken-case', 'organizer-fault'];
  const caveats = ranking.tracks.flatMap((track) => track.caveats).filter(({ code }) => !toldInFull.includes(code));
  return [
    ...roster.brokenCases.map(({ id, problem }) => ({
      code: 'broken-case',
      case: id,
      message: describeProblem(problem),
    })),
    ...faultsByCause(verdicts),
    ...roster.entries.flatMap(({ team, submission }) =>
      submission.kind === 'broken' ? { code: 'broken-entry', team, message: describeProblem(submission.problem) } : [],
    ),
    // A caveat that concerns every track is the same object in each, so the set lists it once.
    ...new Set(caveats),
    ...snapshot.cases
      .filter((item) => item.passesAsItStands)
      .map(({ id }) => ({
        code: 'void-case',
        case: id,
        message: `The case ${id} passes as it stands, so it is void.`,
      })),
  ];
}
