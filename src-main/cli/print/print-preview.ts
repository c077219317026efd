import { teamTitle } from '../../export/index.ts';
import type { Move, Preview } from '../../scoring/index.ts';
import { print, printTable } from './output.ts';

function shift<Value>({ before, after }: Move<Value>, show: (value: Value) => string | number | null): string {
  const [was, is] = [before, after].map((value) => String((value === null ? null : show(value)) ?? '-'));
  return was === is ? `${is}` : `${was} -> ${is}`;
}

export function printPreview({ changed, set, tracks, results, provisional, otherSet }: Preview): void {
  if (!changed) print(`No rank, score or label of the ${set} set changes.`);
  const teams = tracks.flatMap(({ id, teams: rows }) =>
    rows.map((row) => [id, teamTitle(row), shift(row, ({ rank }) => rank), shift(row, ({ fraction }) => fraction)]),
  );
  if (teams.length > 0) printTable(['Track', 'Team', 'Rank', 'Score'], teams);
  for (const { case: caseId, outcome, labels, points, ...row } of results) {
    const verdict =
      labels.map((label) => `${label.patch} ${shift(label, String)}`).join(', ') || shift(outcome, String);
    print(`${teamTitle(row)} on ${caseId}: ${verdict}; points ${shift(points, (value) => Number(value.toFixed(2)))}`);
  }
  if (provisional.before !== provisional.after)
    print(`The ranking becomes ${provisional.after ? 'provisional' : 'final'}.`);
  if (otherSet === undefined) return;
  print(`\nOn the ${otherSet.set} set:`);
  printPreview(otherSet);
}
