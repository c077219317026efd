import { RULES } from '../../../audit/index.ts';
import {
  CHECKER_FAILED,
  isCheckerFailure,
  isInterruption,
  readJson,
  type Blobs,
  type Failure,
  type PatchFacts,
  type PatchVerdict,
  type TestResult,
} from '../../../model/index.ts';
import { findingVerdict, type Cell } from '../../../scoring/index.ts';
import { endOf, firstErrorOf, readEvidence, startOf } from './excerpts.ts';
import type { CaseFeedback, PatchFeedback } from './types.ts';

/** Names the accepted adversarial tests that a patch fails. */
export type RebuttalNames = (caseId: string, patch: PatchFacts) => string[];

/** A finding from running quotes what the reference or other teams built, so a team gets only its rule. */
function rejectionOf({ findings }: PatchVerdict, failure: Failure): Failure {
  const id = findings.find((finding) => findingVerdict(finding) === 'reject')?.rule;
  const rule = Object.entries(RULES).find(([each]) => each === id)?.[1];
  return rule?.evidence === 'running' ? { ...failure, message: `${rule.title}. ${rule.explanation}` } : failure;
}

/** Nothing about a private test gets out: not its name, nor what the program printed for it. */
async function patchFeedback(
  blobs: Blobs,
  facts: PatchFacts,
  verdict: PatchVerdict,
  rebuttalTests: string[],
): Promise<PatchFeedback> {
  const { refusal, build, suites } = facts;
  const inTheOpen = isCheckerFailure(verdict.failure)
    ? verdict.failure
    : (refusal ?? build?.failure ?? suites.public?.failure ?? null);
  const shown = verdict.failure?.reason === 'bypass' ? rejectionOf(verdict, verdict.failure) : inTheOpen;
  const tests = suites.public === null ? [] : (readJson(blobs, suites.public.results) as TestResult[]);
  // A suite's message starts with the name of its test.
  const message = isCheckerFailure(shown) ? 'The checker gave no answer, so an organizer will look.' : shown?.message;
  const log = readEvidence(blobs, build?.log);
  return {
    name: facts.name,
    label: verdict.label,
    reason: shown?.reason ?? (verdict.failure === null ? null : 'withheld-test'),
    message: message ?? (verdict.failure === null ? null : 'It fails a test that is not public.'),
    notes: facts.notes,
    build_log: endOf(log),
    failed_public_tests: tests.flatMap(({ id, failure }) => (failure === null ? [] : { id, message: failure.message })),
    diff: startOf(readEvidence(blobs, facts.applied?.diff ?? facts.submitted)),
    first_error: log !== null && build?.failure ? await firstErrorOf(log) : null,
    open_findings: verdict.findings
      .filter((finding) => verdict.audit === 'review' && findingVerdict(finding) === 'review')
      .map(({ rule, path, line }) => ({ rule, path, line })),
    failed_rebuttal_tests: verdict.label === 'correct' ? rebuttalTests : [],
  };
}

/** Of a public case. An organizer fault's message and log may name the organizer's machines, and stay out. */
export async function caseFeedback(
  blobs: Blobs,
  { result, verdict }: Pick<Cell, 'result' | 'verdict'>,
  rebuttalNames: RebuttalNames,
): Promise<CaseFeedback> {
  const { mishap, stages, patches: all } = result.facts;
  const patches: PatchFeedback[] = [];
  for (const [at, facts] of all.entries()) {
    const [judged, built] = [verdict.patches[at], all.find(({ name }) => name === facts.duplicateOf) ?? facts];
    if (judged) patches.push(await patchFeedback(blobs, facts, judged, rebuttalNames(result.case, built)));
  }
  const isOurs = isInterruption(mishap?.kind);
  return {
    case: result.case,
    track: result.track,
    case_version: result.caseVersion,
    stale: result.stale,
    outcome: verdict.outcome,
    reason: verdict.failure && (mishap?.reason ?? patches[0]?.reason ?? verdict.failure.reason),
    message: isOurs ? null : (mishap?.message ?? null),
    points: verdict.points,
    solved: verdict.solved,
    void: verdict.void,
    agent_log: isOurs ? null : endOf(readEvidence(blobs, stages.find(({ name }) => name === 'invoke-agent')?.log)),
    patches,
  };
}

/**
 * Says only which patches were taken and whether they have been judged. Even a build's log or a failed public test would
 * give a label away, and on a build track the outcomes add up to the score.
 */
export function withoutResult(told: CaseFeedback): CaseFeedback {
  // The checker may have failed on a private test, which would show that the public ones passed.
  const isUnjudged = isInterruption(told.outcome) && told.reason !== CHECKER_FAILED;
  const nothing = { label: null, reason: null, message: null, build_log: null, diff: null, first_error: null };
  const noLists = { failed_public_tests: [], open_findings: [], failed_rebuttal_tests: [] };
  return {
    case: told.case,
    track: told.track,
    case_version: told.case_version,
    stale: told.stale,
    outcome: isUnjudged ? told.outcome : 'judged',
    reason: isUnjudged ? told.reason : null,
    message: null,
    points: null,
    solved: false,
    void: false,
    agent_log: null,
    patches: told.patches.map(({ name, notes }) => ({ name, notes, ...nothing, ...noLists })),
  };
}
