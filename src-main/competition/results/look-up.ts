import { InputError } from '../../lib/index.ts';
import type { Attempt, CaseVersion } from '../../model/index.ts';
import type { CompetitionView } from '../competition-view.ts';

export function requireAttempt({ store }: CompetitionView, id: number): Attempt {
  const attempt = store.attempts.byId(id);
  if (attempt === null) throw new InputError(`There is no attempt ${id}.`, 'Open a result from Results.');
  return attempt;
}

/** Null for a case that is broken or gone. */
export async function findCase(competition: CompetitionView, id: string): Promise<CaseVersion | null> {
  return (await competition.roster()).cases.find((version) => version.id === id) ?? null;
}

/** Null once the case has changed: its present source and tests are then no evidence about this attempt. */
export async function caseAsJudged(competition: CompetitionView, attempt: Attempt): Promise<CaseVersion | null> {
  const version = await findCase(competition, attempt.case);
  return version?.hash === attempt.caseVersion ? version : null;
}
