import type { CaseFeedback, PatchFeedback, TeamFeedback, TrackFeedback } from './types.ts';
import {
  casesOfThisVersion,
  countsOf,
  HIDDEN_UNTOLD,
  noticesOf,
  remarksOn,
  STALE,
  verdictOn,
  WITHHELD,
} from './wording.ts';

function indent(text: string, margin: string): string[] {
  return text === '' ? [] : text.split(/\r?\n/).map((line) => margin + line);
}

function trackLines(told: TrackFeedback): string[] {
  const { track, score, rank, provisional } = told;
  if (told.awaits_run) return [`  ${track}: this version has no score yet`];
  const counts = countsOf(told).map(([word, count]) => `${count} ${word}`);
  const figures = [
    `score ${score === null ? 'none' : Number(score.toFixed(4))}`,
    rank && `rank ${rank}`,
    provisional && 'provisional',
  ];
  return [`  ${track}: ${figures.filter(Boolean).join(', ')}`, ...indent(counts.join(', '), '    ')];
}

function patchLines(patch: PatchFeedback, withheld: boolean): string[] {
  return [
    `    ${patch.name}: ${verdictOn(patch, withheld)}`,
    ...remarksOn(patch).map((line) => `      ${line}`),
    ...indent(patch.build_log?.trimEnd() ?? '', '      | '),
  ];
}

function caseLines(each: CaseFeedback, withheld: boolean): string[] {
  const outcome = each.reason === null ? each.outcome : `${each.outcome} (${each.reason})`;
  return [
    '',
    `  ${each.case}: ${outcome}`,
    `    case version ${each.case_version}`,
    ...(each.void ? ['    The case is void for every team.'] : []),
    ...(each.stale ? [`    ${STALE}`] : []),
    ...(each.message === null ? [] : [`    ${each.message}`, ...indent(each.agent_log?.trimEnd() ?? '', '    | ')]),
    ...each.patches.flatMap((patch) => patchLines(patch, withheld)),
  ];
}

function hiddenLines({ hidden, disqualified }: TeamFeedback): string[] {
  if (hidden === null) return [`  ${HIDDEN_UNTOLD}`];
  if (hidden.tracks.length > 0) return hidden.tracks.flatMap(trackLines);
  return [disqualified ? '  Not ranked.' : '  No cases.'];
}

function changeLines({ since }: TeamFeedback): string[] {
  if (since === null || since.changes.length === 0) return [];
  const changes = since.changes.map((each) => `  ${each.case}: ${each.before} -> ${each.now}`);
  return [`Since version ${since.number}`, ...changes, ''];
}

/** Plain text, since it goes out by mail and holds logs. */
export function feedbackText(feedback: TeamFeedback): string {
  const { competition, team, entry_version, evaluator, public: open } = feedback;
  return [
    `${competition}: feedback for ${team}`,
    `Entry version ${entry_version}`,
    `Evaluator: Patchcourt ${evaluator.version}, protocol ${evaluator.protocol.slice(0, 12)}`,
    '',
    ...noticesOf(feedback).flatMap((notice) => [notice, '']),
    ...changeLines(feedback),
    'Hidden set',
    ...hiddenLines(feedback),
    '',
    'Public set',
    ...(open.withheld ? [`  ${WITHHELD}`] : []),
    ...open.tracks.flatMap(trackLines),
    ...casesOfThisVersion(feedback).flatMap((each) => caseLines(each, open.withheld)),
    '',
  ].join('\n');
}
