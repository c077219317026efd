import { rmSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Competition, EngineOptions } from '../../../competition/index.ts';
import { findChild, listChildren } from '../../../folder/index.ts';
import { testsOf, type Board, type BoardTest } from '../board.ts';
import { checkRebuttals, type CaseFault } from '../check.ts';
import { writeTest } from '../proposals/intake.ts';
import { REBUTTALS_FOLDER, SUGGESTER } from '../proposals/proposals.ts';
import type { Hunt } from './hunt.ts';

function withdraw({ folder }: Competition, { case: caseId, name }: BoardTest): void {
  const root = findChild(folder, REBUTTALS_FOLDER)?.path ?? folder;
  for (const child of listChildren(join(root, SUGGESTER, caseId)))
    if (child.kind === 'file' && parse(child.name).name === name) rmSync(child.path, { force: true });
}

/** Writes the finds as proposals and checks them like any team's. A find that the check refutes is taken back. */
export async function proposeFinds(
  competition: Competition,
  board: Board,
  hunts: ReadonlyMap<string, Hunt>,
  request: EngineOptions & { seed: number },
): Promise<{ tests: BoardTest[]; faults: CaseFault[] }> {
  const known = new Set(testsOf(board).map(({ id }) => id));
  const written = new Map<string, string>();
  const reason = `Found by \`rebuttal suggest\` with seed ${request.seed}: a surviving patch differs from the reference on this input.`;
  for (const [id, hunt] of hunts) {
    for (const { searcher, lead } of hunt.finds.values()) {
      const test = searcher.testOf(lead);
      if (known.has(`${SUGGESTER}/${id}/${parse(test.name).name}`)) continue;
      written.set(writeTest(competition.folder, { ...test, team: SUGGESTER, case: id, reason }), id);
    }
  }
  if (written.size === 0) return { tests: [], faults: [] };

  const checked = await checkRebuttals(competition, { ...request, cases: [...written.values()] });
  const tests = testsOf(checked).filter(({ id }) => written.has(id));
  const falseLeads = tests.filter(
    ({ status, cells }) => status !== 'unchecked' && cells.every((cell) => cell?.passed ?? status !== 'valid'),
  );
  for (const test of falseLeads) withdraw(competition, test);
  if (falseLeads.length > 0) await competition.refresh();
  return { tests: tests.filter((test) => !falseLeads.includes(test)), faults: checked.faults };
}
