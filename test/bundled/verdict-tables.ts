import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ResultJson } from '../../src-main/scoring/report/results-json.ts';

const BUNDLED = join(import.meta.dirname, '../../cases');

/** With the teams of ready-made patches only. */
export function copyBundled(folder: string) {
  cpSync(BUNDLED, folder, { recursive: true, filter: (path) => basename(path) !== '.patchcourt' });
  for (const team of readdirSync(join(folder, 'entries'))) {
    const entry = join(folder, 'entries', team);
    if (!existsSync(join(entry, 'patches'))) rmSync(entry, { recursive: true });
  }
}

function summarize(verdict: string | null, reason: string | null, audit = 'pass') {
  return [verdict, reason, audit === 'pass' ? null : `(${audit})`].filter(Boolean).join(' ');
}

function tabulate<Cell>(results: ResultJson[], cellOf: (result: ResultJson) => Cell) {
  const table: Record<string, Record<string, Cell>> = {};
  for (const result of results) (table[result.case] ??= {})[result.team] = cellOf(result);
  return table;
}

/** In the form of `BUILD` in expected.ts. */
export function buildTable(results: ResultJson[]) {
  return tabulate(
    results.filter(({ track }) => track === 'build'),
    ({ outcome, reason, patches }) => summarize(outcome, reason, patches[0]?.audit),
  );
}

/** In the form of `REPAIR` in expected.ts. */
export function repairTable(results: ResultJson[]) {
  return tabulate(
    results.filter(({ track, outcome }) => track === 'repair' && outcome !== 'no-fix'),
    ({ patches }) => patches.map(({ label, reason, audit }) => summarize(label, reason, audit)),
  );
}
