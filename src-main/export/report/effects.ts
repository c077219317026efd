import { plural } from '../../lib/index.ts';
import { hasRebuttal, scoringOf, type Snapshot } from '../../model/index.ts';
import {
  effectsOn,
  findingsByRule,
  withoutAudit,
  withoutRebuttal,
  type Effect,
  type TrackReport,
} from '../../scoring/index.ts';
import { figuresTable, formatScore, MISSING } from '../wording.ts';
import { captioned, heading, tableOf, type Block, type ReportedTrack } from './blocks.ts';

function effectBlocks(track: TrackReport, step: string, effects: Map<string, Effect>): Block[] {
  const changed = [...effects.values()].reduce((sum, effect) => sum + effect.changed, 0);
  const noun = scoringOf(track).caseResult === 'labels' ? 'label' : 'outcome';
  if (changed === 0) return [`The ${step} changed no ${noun}.`];
  const table = figuresTable(track, [
    [`Changed ${noun}s`, ({ team }) => `${effects.get(team)?.changed ?? 0}`],
    ['Score without', ({ team }) => formatScore(track, effects.get(team)?.score ?? null)],
    ['Score with', ({ score }) => formatScore(track, score)],
    ['Rank without', ({ team }) => `${effects.get(team)?.rank ?? MISSING}`],
    ['Rank with', ({ rank }) => `${rank ?? MISSING}`],
  ]);
  return [
    `The ${step} changed ${plural(changed, noun)}.`,
    captioned(`Scores and ranks without and with the ${step}.`, table),
  ];
}

export function auditBlocks({ track, sheet }: ReportedTrack, snapshot: Snapshot): Block[] {
  const rows = findingsByRule(sheet).map(({ rule, rejected, cleared, undecided }) => [
    rule,
    rejected,
    cleared,
    undecided,
  ]);
  const findings = tableOf(['Rule'], ['Rejected', 'Cleared', 'Undecided'], rows);
  return [
    heading('What the audit changed'),
    ...(rows.length === 0
      ? ['The audit has no finding.']
      : [
          ...effectBlocks(track, 'audit', effectsOn(sheet, withoutAudit(snapshot))),
          captioned('Patches that the audit flagged, by rule.', findings),
        ]),
  ];
}

export function rebuttalBlocks({ track, sheet }: ReportedTrack, snapshot: Snapshot): Block[] {
  if (!scoringOf(track).allowsRebuttal) return [];
  const title = heading('What the rebuttal changed');
  const { acceptedTests, closedTracks } = sheet.rulings;
  const counts = sheet.cases
    .filter(({ id }) => !track.void_cases.some((item) => item.case === id))
    .flatMap(({ id }) => acceptedTests.get(id)?.length ?? []);
  if (counts.length === 0 && !hasRebuttal(sheet.track)) return [title, 'This track has no rebuttal.'];
  const tests = counts.reduce((sum, count) => sum + count, 0);
  const state = !hasRebuttal(sheet.track) ? 'waived' : closedTracks.has(track.id) ? 'closed' : 'still open';
  return [
    title,
    `The rebuttal is ${state}, with ${plural(tests, 'accepted test')} on ${plural(counts.length, 'case')}.`,
    ...(tests === 0 ? [] : effectBlocks(track, 'rebuttal', effectsOn(sheet, withoutRebuttal(snapshot)))),
  ];
}
