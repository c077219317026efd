import { hashValue, InputError, writeZip, type ZipEntry } from '../../lib/index.ts';
import type { Attempt, Blobs, PatchFacts, Verdict } from '../../model/index.ts';
import { mayBeInSet, standingRulings, verdictJudge } from '../../scoring/index.ts';
import type { Edition } from '../edition.ts';
import { buildBenchTracks } from './build-bench.ts';
import { jsonText } from './json.ts';

const MESSAGE_CHARACTERS = 600;

type Statuses = [status: string, agent: string, validator: string | null];

/** Our outcome in the words of the platform's runner. */
function statusesOf({ outcome, failure }: Verdict, { facts }: Attempt): Statuses {
  const timedOut = failure?.reason === 'timeout';
  const hasRun = facts.usage.agentSeconds !== null;
  switch (outcome) {
    case 'success':
    case 'judged':
      return ['succeeded', 'completed', 'succeeded'];
    case 'build-failure':
      return timedOut ? ['timeout', 'completed', 'timeout'] : ['failed', 'completed', 'failed'];
    case 'no-fix':
      return ['no_fix', 'no_fix', null];
    case 'agent-failure':
      return timedOut ? ['timeout', 'timeout', null] : ['agent_error', 'agent_error', null];
    case 'invalid-output':
      if (facts.mishap === null) return ['invalid_patch', 'completed', 'invalid_patch'];
      if (failure?.reason === 'broken-output') return ['invalid_patch', 'completed', null];
      return ['agent_error', hasRun ? 'invalid_output' : 'not_started', null];
    case 'organizer-fault':
    case 'cancelled':
      return ['infrastructure_error', hasRun || facts.patches.length > 0 ? 'completed' : 'not_started', null];
  }
}

/** The platform's schema has exactly these fields, and wants a whole number where nothing was measured. */
function caseRunResult(attempt: Attempt, verdict: Verdict, ordinal: number, repair: Buffer | null): object {
  const { stages, usage, patches } = attempt.facts;
  const [status, agent, validator] = statusesOf(verdict, attempt);
  const message = `${verdict.void ? 'The case is void. ' : ''}${verdict.failure?.message ?? 'The build succeeded.'}`;
  return {
    schema_version: '0.1',
    case_run_id: `CR-${hashValue([attempt.team, attempt.case, attempt.id]).slice(0, 16)}`,
    case_ordinal: ordinal,
    status,
    agent_status: agent,
    validator_status: validator,
    message: Array.from(message).slice(0, MESSAGE_CHARACTERS).join(''),
    duration_seconds: Math.round(stages.reduce((sum, { seconds }) => sum + seconds, 0)),
    agent_duration_seconds: Math.round(usage.agentSeconds ?? 0),
    build_duration_seconds: Math.round(patches[0]?.build?.seconds ?? 0),
    build_attempts: usage.feedbackBuilds ?? 0,
    repair_size_bytes: repair?.length ?? 0,
    modified_files: patches[0]?.applied?.filesChanged ?? 0,
    timed_out: status === 'timeout',
  };
}

/** The change that was really applied, as the platform's repair.diff is. */
function repairOf(patch: PatchFacts | undefined, blobs: Pick<Blobs, 'read'>): Buffer | null {
  return patch?.applied ? blobs.read(patch.applied.diff) : null;
}

/** TEAM/CASE/case-run-result.json and repair.diff for each result on a build track, and an index of them. */
export function writeBuildBenchResults(edition: Edition, blobs: Pick<Blobs, 'read'>): Promise<Buffer> {
  const { snapshot, report, scope, anonymous } = edition;
  const tracks = buildBenchTracks(report);
  if (tracks.length === 0) {
    const cause = "Build-Bench's results need a build-success-rate track.";
    throw new InputError(cause, 'Choose such a track, or another format.');
  }
  const cases = snapshot.cases.filter(({ track }) => tracks.some(({ id }) => id === track));
  const caseById = new Map(
    cases.map((item, at) => [item.id, { ordinal: at + 1, isHidden: mayBeInSet(item, 'hidden') }]),
  );
  const judge = verdictJudge(snapshot);
  const entries: ZipEntry[] = [];
  const results = snapshot.results.flatMap((result) => {
    const found = caseById.get(result.case);
    if (found === undefined) return [];
    const [verdict, folder] = [judge(result), `${result.team}/${result.case}`];
    const repair = repairOf(result.facts.patches[0], blobs);
    const text = jsonText(caseRunResult(result, verdict, found.ordinal, repair));
    entries.push({ name: `${folder}/case-run-result.json`, bytes: Buffer.from(text) });
    // A diff quotes its case, and may name its team.
    const isWithheld = anonymous || (found.isHidden && scope === 'public');
    if (repair !== null && !isWithheld) entries.push({ name: `${folder}/repair.diff`, bytes: repair });
    const { team, case: id, outcome, points, stale } = verdict;
    const [patch] = verdict.patches;
    const audit = patch?.audited ? patch.audit : null;
    return {
      team,
      case: id,
      outcome,
      points,
      audit,
      void: verdict.void,
      stale,
      repair_withheld: repair !== null && isWithheld,
    };
  });
  const provisional = tracks.some((track) => track.provisional);
  const disqualified = [...standingRulings(snapshot).disqualified.keys()].sort();
  const index = jsonText({ set: report.set, provisional, disqualified, results });
  return writeZip([...entries, { name: 'index.json', bytes: Buffer.from(index) }]);
}
