import { keyOf, nameMask } from '../../../lib/index.ts';
import { namesOfTeams, standingEntries, type Snapshot } from '../../../model/index.ts';
import { standingRulings } from '../../../scoring/index.ts';
import type { RebuttalNames } from './case-feedback.ts';

/** A test's id is TEAM/CASE/NAME. A team is told only NAME, with any team's name in it masked. */
export function rebuttalNamesIn(snapshot: Snapshot): RebuttalNames {
  const { acceptedTests } = standingRulings(snapshot);
  if (acceptedTests.size === 0) return () => [];
  const mask = nameMask(namesOfTeams(snapshot.teams));
  const names = new Map(
    standingEntries(snapshot.journal).flatMap(({ decision }) =>
      decision.kind === 'rebuttal-test'
        ? [[keyOf(decision.case, decision.test), mask(decision.name.split('/').slice(2).join('/'))] as const]
        : [],
    ),
  );
  const failed = new Set(
    snapshot.adversarial
      .filter(({ passed, doubt }) => doubt !== 'unchecked' && (!passed || doubt !== undefined))
      .map((result) => keyOf(result.case, result.buildKey, result.test)),
  );
  return (caseId, { buildKey }) =>
    (acceptedTests.get(caseId) ?? [])
      .filter((test) => failed.has(keyOf(caseId, buildKey ?? '', test)))
      .map((test) => names.get(keyOf(caseId, test)) || test.slice(0, 8));
}
