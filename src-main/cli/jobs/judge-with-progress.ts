import type { Competition, RunRequest } from '../../competition/index.ts';
import { damageOf } from '../../folder/index.ts';
import { describeProblem, groupBy, messageOf, plural } from '../../lib/index.ts';
import { describeDrift, type Attempt, type Drift, type RunSummary, type Verdict } from '../../model/index.ts';
import { verdictJudge } from '../../scoring/index.ts';
import type { JsonFlag } from '../options.ts';
import { describeVerdict } from '../print/describe-verdict.ts';
import { answerNo, print, printJson, warn } from '../print/output.ts';
import { withProgress } from '../print/progress-display.ts';
import { interruptible } from '../with-competition.ts';

/** Whether a fault's reason is that this machine has no Docker or no emulator for the case. */
export function lacksEngine(reason: string | null): boolean {
  return reason === 'needs-docker' || reason === 'no-emulator';
}

/** Runs, with a line for each result as it comes. */
export async function judgeWithProgress(competition: Competition, request: RunRequest): Promise<RunSummary> {
  const judge: (attempt: Attempt) => Verdict = verdictJudge(await competition.snapshot());
  for (const { submission, warnings } of (await competition.roster()).entries) {
    for (const problem of submission.kind === 'broken' ? [submission.problem] : warnings)
      warn(describeProblem(problem));
  }
  for (const { problem } of damageOf((await competition.reading()).folder.versions)) warn(describeProblem(problem));
  for (const { code, message } of (await competition.snapshot()).caveats) if (code === 'displaced-entry') warn(message);
  return interruptible((signal) => {
    signal.addEventListener('abort', () => competition.runs.cancel());
    const read = competition.runs.progress.bind(competition.runs);
    return withProgress(read, (say) =>
      competition.runs.start({
        ...request,
        onStarted: (runner) => {
          if (runner === 'host') say('Judging on this machine, with no isolation. The results are unofficial.');
        },
        onBug: (error, { team, case: id }) =>
          say(`${team} on ${id}: not judged, because of a bug: ${messageOf(error)}`),
        onSettled: (settled) => {
          request.onSettled?.(settled);
          if (settled.how !== 'judged' || signal.aborted) return;
          const { attempt } = settled;
          const verdict = judge(attempt);
          // Such a case is named once, at the end, and not once for each team.
          if (lacksEngine(verdict.failure?.reason ?? null)) return;
          say(`[${read()?.done}/${read()?.total}] ${attempt.team} on ${attempt.case}: ${describeVerdict(verdict)}`);
        },
      }),
    );
  });
}

export function warnOfDrift(drift: readonly Drift[]): void {
  for (const each of drift) warn(`Drift since the freeze, not judged: ${describeDrift(each)}`);
}

/** Each cause once, with the cases that it stopped. */
export function warnOfTrouble({ faults, drift, note }: RunSummary): void {
  warnOfDrift(drift);
  if (note !== undefined) warn(note);
  for (const [message, alike] of groupBy(faults, (fault) => fault.message))
    warn(`Organizer fault on ${alike.map((fault) => fault.case).join(', ')}: ${message}`);
}

function printSummary({ judged, builds, reused, cancelled, adversarial, voidCases, seconds }: RunSummary): void {
  const stopped = cancelled > 0 ? `, ${cancelled} cancelled` : '';
  print(
    `Judged ${plural(judged, 'result')} in ${seconds.toFixed(1)} s: ${plural(builds, 'build')}, ${reused} reused${stopped}.`,
  );
  if (adversarial > 0) print(`Relabelled with ${plural(adversarial, 'run')} of an adversarial test.`);
  if (voidCases.length > 0) print(`Void for all teams, since they pass as they stand: ${voidCases.join(', ')}.`);
}

/** Ends a command that ran: its answer, with `more` fields in the JSON, and its exit status. */
export function reportRun(summary: RunSummary, { json }: JsonFlag, more: object = {}): void {
  const { voidCases, ...counts } = summary;
  warnOfTrouble(summary);
  if (json) printJson({ ...counts, void_cases: voidCases, ...more });
  else printSummary(summary);
  if (summary.faults.length > 0 || summary.cancelled > 0) answerNo();
}
