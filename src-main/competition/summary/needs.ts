import { describeProblem, groupBy, listSome, plural } from '../../lib/index.ts';
import type { Caveat, Roster, Snapshot, Verdict } from '../../model/index.ts';
import { openWeaknesses, standingRulings, type Ranking } from '../../scoring/index.ts';

/** One caveat for each cause, since a stopped engine gives every result the same fault. */
function faultsByCause(verdicts: Verdict[]): Caveat[] {
  const faults = verdicts.filter(
    (verdict) => verdict.outcome === 'organizer-fault' && !verdict.void && !verdict.disqualified,
  );
  return [...groupBy(faults, ({ failure }) => failure?.reason ?? '').values()].map((group) => {
    const cases = [...new Set(group.map((verdict) => verdict.case))];
    const [first] = group;
    const isAlike = group.every(
      (verdict) => verdict.case === first?.case || verdict.failure?.message === first?.failure?.message,
    );
    const example = isAlike ? ':' : ` have the same kind of fault. On ${first?.case}:`;
    const message = `${listSome(cases, 3)}${example} ${first?.failure?.message}`;
    return { code: 'organizer-fault', message };
  });
}

/** The ranking's caveats cover only its own set, and a hidden case is best mended before the final. */
function weakCasesOfOtherSet(snapshot: Snapshot, { set }: Ranking): Caveat[] {
  const rulings = standingRulings(snapshot);
  const weak = snapshot.cases.filter((item) => item.set !== set && openWeaknesses(item, rulings).length > 0);
  const message = `${plural(weak.length, `${weak[0]?.set} case`)} with a weakness to accept or mend.`;
  return weak.length === 0 ? [] : [{ code: 'weakness:', message }];
}

/** What the organizer should look at, the most pressing first. */
export function listNeeds(roster: Roster, snapshot: Snapshot, verdicts: Verdict[], ranking: Ranking): Caveat[] {
  const { voidCases, disqualified } = standingRulings(snapshot);
  const toldInFull = ['broken-case', 'organizer-fault'];
  const caveats = ranking.tracks.flatMap((track) => track.caveats).filter(({ code }) => !toldInFull.includes(code));
  const needs: Caveat[] = [
    ...roster.brokenCases.map(({ id, problem }) => ({
      code: 'broken-case' as const,
      case: id,
      message: describeProblem(problem),
    })),
    ...faultsByCause(verdicts),
    ...roster.entries.flatMap(({ team, submission }) =>
      submission.kind === 'broken'
        ? { code: 'broken-entry' as const, team, message: describeProblem(submission.problem) }
        : [],
    ),
    // A caveat that concerns every track is the same object in each, so the set lists it once.
    ...new Set(caveats),
    ...weakCasesOfOtherSet(snapshot, ranking),
    ...snapshot.cases
      .filter((item) => item.passesAsItStands && item.weaknesses === undefined)
      .map(({ id }) => ({
        code: 'void-case' as const,
        case: id,
        message: `The case ${id} passes as it stands, so it is void.`,
      })),
  ];
  // Voiding a case or disqualifying a team settles whatever was wrong with it.
  return needs.filter(({ case: id = '', team = '' }) => !voidCases.has(id) && !disqualified.has(team));
}
