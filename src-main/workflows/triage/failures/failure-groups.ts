import { uniq } from 'es-toolkit/array';
import type { CompetitionView } from '../../../competition/index.ts';
import { groupBy, hashValue, type Hash } from '../../../lib/index.ts';
import type { BuildFacts } from '../../../model/index.ts';
import { BuildErrors, hasFailed, withFailedTest, type FirstError } from './build-errors.ts';

export interface GroupedBuild extends Pick<FirstError, 'likeness'> {
  team: string;
  case: string;
  patch: string;
}

export interface FailureGroup {
  id: string;
  /** As the group's first build words it. */
  error: string;
  builds: GroupedBuild[];
  /** The cases that are judged for all teams, and on which every build, of two teams or more, has this error. */
  casesOfEveryTeam: string[];
}

export interface FailureGroups {
  /** Those that span every team come first, then the largest. */
  groups: FailureGroup[];
  /** Failed builds that are in no group yet. Asking again reads more of their logs. */
  unread: number;
}

interface Built extends Omit<GroupedBuild, 'likeness'> {
  caseVersion: Hash;
  build: BuildFacts;
}

/** The builds behind current results that count, and the cases on which some team is still to be judged. */
async function listBuilds(view: CompetitionView, track?: string): Promise<{ builds: Built[]; openCases: Set<string> }> {
  const [{ pairs }, snapshot] = [await view.reading(), await view.snapshot()];
  const verdicts = await view.verdicts(snapshot);
  const builds: Built[] = [];
  const awaited = new Map([...groupBy(pairs, (pair) => pair.case.id)].map(([id, ofCase]) => [id, ofCase.length]));
  for (const [at, { team, case: id, caseVersion, facts }] of snapshot.results.entries()) {
    const verdict = verdicts[at];
    if (verdict === undefined || verdict.stale || verdict.outcome === 'cancelled') continue;
    awaited.set(id, (awaited.get(id) ?? 0) - 1);
    if (verdict.void || verdict.disqualified || (track ?? verdict.track) !== verdict.track) continue;
    for (const { name, build, suites, duplicateOf } of facts.patches) {
      if (build === null || duplicateOf !== null) continue;
      const judged = verdict.outcome === 'build-failure' ? withFailedTest({ build, suites }) : build;
      builds.push({ team, case: id, patch: name, caseVersion, build: judged });
    }
  }
  return { builds, openCases: new Set([...awaited].flatMap(([id, count]) => (count > 0 ? id : []))) };
}

/** Groups failed builds by their first error. It stops reading new logs after `patienceMs`. No verdict depends on it. */
export async function groupFailures(
  view: CompetitionView,
  { track, patienceMs }: { track?: string; patienceMs: number },
): Promise<FailureGroups> {
  const { builds, openCases } = await listBuilds(view, track);
  const errors = new BuildErrors(view.store);
  const failed: (Built & FirstError)[] = [];
  let [unread, spentMs] = [0, 0];
  for (const built of builds) {
    const { build, caseVersion } = built;
    if (!hasFailed(build)) continue;
    let error = errors.known(build, caseVersion);
    if (error === undefined && spentMs <= patienceMs) {
      const startedMs = performance.now();
      error = await errors.read(build, caseVersion);
      spentMs += performance.now() - startedMs;
    }
    if (error === undefined) unread++;
    else failed.push({ ...built, ...error });
  }

  const buildsOfCase = groupBy(builds, (built) => built.case);
  const spansEveryTeam = ([id, members]: [string, Built[]]): boolean =>
    !openCases.has(id) &&
    members.length === buildsOfCase.get(id)?.length &&
    uniq(members.map(({ team }) => team)).length > 1;
  const groups = [...groupBy(failed, ({ key }) => key)].map(([key, members]) => ({
    id: hashValue(key).slice(0, 12),
    error: members[0]?.text ?? '',
    builds: members.map(({ team, case: id, patch, likeness }) => ({ team, case: id, patch, likeness })),
    casesOfEveryTeam: [...groupBy(members, (member) => member.case)].filter(spansEveryTeam).map(([id]) => id),
  }));
  groups.sort((a, b) => b.casesOfEveryTeam.length - a.casesOfEveryTeam.length || b.builds.length - a.builds.length);
  return { groups, unread };
}
