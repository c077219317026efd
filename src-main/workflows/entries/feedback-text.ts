import type { CaseFeedback, TeamFeedback, PatchFeedback, TrackFeedback } from './feedback.ts';

function indent(text: string, margin: string): string[] {
  return text === '' ? [] : text.split(/\r?\n/).map((line) => margin + line);
}

function trackLines({ track, score, rank, provisional, outcomes, labels }: TrackFeedback): string[] {
  const counts = Object.entries({ ...outcomes, ...labels }).flatMap(([name, count]) =>
    count > 0 ? `${count} ${name}` : [],
  );
  const figures = [
    `score ${score === null ? 'none' : Number(score.toFixed(4))}`,
    rank && `rank ${rank}`,
    provisional && 'provisional',
  ];
  return [`  ${track}: ${figures.filter(Boolean).join(', ')}`, ...indent(counts.join(', '), '    ')];
}

function patchLines(
  { name, label, message, notes, failed_public_tests, build_log }: PatchFeedback,
  withheld: boolean,
): string[] {
  return [
    `    ${name}: ${[label, message].filter(Boolean).join('. ') || (withheld ? 'taken' : 'passes')}`,
    ...[...notes, ...failed_public_tests.map((test) => `fails ${test.id}: ${test.message}`)].map(
      (line) => `      ${line}`,
    ),
    ...indent(build_log?.trimEnd() ?? '', '      | '),
  ];
}

function caseLines(each: CaseFeedback, withheld: boolean): string[] {
  const outcome = each.reason === null ? each.outcome : `${each.outcome} (${each.reason})`;
  return [
    '',
    `  ${each.case}: ${outcome}`,
    `    case version ${each.case_version}`,
    ...(each.stale ? ['    Judged before the entry or the case changed; it will be judged again.'] : []),
    ...each.patches.flatMap((patch) => patchLines(patch, withheld)),
  ];
}

/** Plain text, since it goes out by mail and holds logs. */
export function feedbackText({
  competition,
  team,
  entry_version,
  evaluator,
  public: open,
  hidden,
}: TeamFeedback): string {
  return [
    `${competition}: feedback for ${team}`,
    `Entry version ${entry_version}`,
    `Evaluator: Patchcourt ${evaluator.version}, protocol ${evaluator.protocol.slice(0, 12)}`,
    '',
    'Hidden set',
    ...(hidden === null
      ? ['  Nothing is told before the deadline.']
      : hidden.tracks.length === 0
        ? ['  No cases.']
        : hidden.tracks.flatMap(trackLines)),
    '',
    'Public set',
    ...(open.withheld ? ['  No result is told before the deadline.'] : []),
    ...open.tracks.flatMap(trackLines),
    ...open.cases.flatMap((each) => caseLines(each, open.withheld)),
    '',
  ].join('\n');
}
