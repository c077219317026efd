import { setMaxListeners } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkSelection, withSession, type Competition, type EngineOptions } from '../../../competition/index.ts';
import { findChild } from '../../../folder/index.ts';
import type { Selection, Session } from '../../../judge/index.ts';
import { InputError } from '../../../lib/index.ts';
import { loadTree } from '../../../model/index.ts';
import { loadTestSets } from '../../../trial/index.ts';
import { readBoard, testsOf, type BoardCase, type BoardTest } from '../board.ts';
import { checkRebuttals, forEachCase, openJudge, type CaseFault } from '../check.ts';
import { writeTest } from '../proposals/intake.ts';
import { rebuttableCase, REBUTTALS_FOLDER, SUGGESTER } from '../proposals/proposals.ts';
import { Hunt, seedInputs } from './hunt.ts';

export const DEFAULT_SECONDS = 60;
export const LONGEST_SEARCH_SECONDS = 7 * 86_400;
export const DEFAULT_SEED = 1;

export interface SuggestRequest extends EngineOptions, Pick<Selection, 'tracks' | 'cases'> {
  seed: number;
  /** For the search. Making images beforehand and checking the finds afterwards come on top. */
  seconds: number;
  /** Most rounds for each case. Bounded by these and not by time, a search is the same on every machine. */
  rounds?: number;
}

export interface Suggestions {
  tests: BoardTest[];
  inputsTried: number;
  faults: CaseFault[];
}

/** Patches that an accepted test or an earlier suggestion kills need no other. */
function deadBuilds({ tests, patches }: BoardCase): Set<string> {
  const killers = tests.filter(({ team, ruling }) =>
    ruling === null ? team === SUGGESTER : ruling.decision.ruling === 'accept',
  );
  return new Set(
    patches.filter((_, at) => killers.some(({ cells }) => cells[at]?.passed === false)).map(({ buildKey }) => buildKey),
  );
}

async function search(
  competition: Competition,
  session: Session,
  cases: readonly BoardCase[],
  request: SuggestRequest,
): Promise<{ hunts: Map<string, Hunt>; faults: CaseFault[] }> {
  const [roster, { results }] = [await competition.roster(), await competition.snapshot()];
  const hunts = new Map<string, Hunt>();
  const byId = new Map(cases.map((each) => [each.id, each]));
  const faults = await forEachCase([...byId.keys()], session.signal, async (id) => {
    const [judge, subject] = [await openJudge(session, roster, id), byId.get(id)];
    if (subject === undefined) return;
    const [survivors, dead] = [judge.survivorsOf(results.filter((result) => result.case === id)), deadBuilds(subject)];
    const alive = subject.patches.filter(({ buildKey }) => survivors.has(buildKey) && !dead.has(buildKey));
    const targets = new Map(
      alive.map(({ buildKey, applied }) => [buildKey, loadTree(competition.blobs, applied.tree)]),
    );
    hunts.set(id, new Hunt(judge, targets, seedInputs(competition.blobs, judge.calibrated), request.seed));
  });

  const budget = new AbortController();
  const stop = (): void => budget.abort();
  const timer = setTimeout(stop, request.seconds * 1000);
  setMaxListeners(0, budget.signal);
  session.signal.addEventListener('abort', stop);
  if (session.signal.aborted) stop();
  try {
    // Each round queues anew, so the cases take turns.
    const stopped = await forEachCase([...hunts.keys()], budget.signal, async (id) => {
      for (let round = 0; round < (request.rounds ?? Infinity) && !budget.signal.aborted; round += 1) {
        if (!(await hunts.get(id)?.round(budget.signal))) return;
      }
    });
    const unanswered = [...hunts].flatMap(([id, { fault }]) => (fault ? { case: id, message: fault.message } : []));
    return { hunts, faults: [...faults, ...stopped, ...unanswered] };
  } finally {
    clearTimeout(timer);
    session.signal.removeEventListener('abort', stop);
  }
}

function withdraw({ folder }: Competition, { case: caseId, name }: BoardTest): void {
  const root = findChild(folder, REBUTTALS_FOLDER)?.path ?? folder;
  for (const extension of ['in', 'out', 'md'])
    rmSync(join(root, SUGGESTER, caseId, `${name}.${extension}`), { force: true });
}

/** Hunts for inputs on which a surviving patch differs from the reference, and proposes them. It accepts nothing. */
export async function suggestTests(competition: Competition, request: SuggestRequest): Promise<Suggestions> {
  const roster = await competition.refresh();
  checkSelection(roster, request);
  for (const id of request.cases ?? []) rebuttableCase(roster, id);
  const board = await readBoard(competition);
  const open = board.tracks.filter(({ id, closedBy }) => closedBy === null && (request.tracks?.includes(id) ?? true));
  const cases = board.cases.filter(({ id, track, patches }) => {
    if (patches.length === 0 || !open.some((each) => each.id === track) || request.cases?.includes(id) === false)
      return false;
    return (
      seedInputs(competition.blobs, { tests: loadTestSets(competition.blobs, rebuttableCase(roster, id).version) })
        .length > 0
    );
  });
  if (cases.length === 0) {
    const cure =
      'It takes an open rebuttal, and a case with a reference, input/output tests and a patch that `run` found to pass them.';
    throw new InputError('There is no case to search.', cure);
  }

  const { hunts, faults } = await withSession(competition, request, (session) =>
    search(competition, session, cases, request),
  );
  const known = new Set(testsOf(board).map(({ id }) => id));
  const written = new Map<string, string>();
  const reason = `Found by \`rebuttal suggest\` with seed ${request.seed}: a surviving patch differs from the reference on this input.`;
  for (const [id, hunt] of hunts) {
    for (const { input, expected } of hunt.finds.values()) {
      const name = `input-${input.slice(0, 8)}`;
      if (known.has(`${SUGGESTER}/${id}/${name}`)) continue;
      const texts = { content: competition.blobs.read(input), expected: competition.blobs.read(expected) };
      written.set(writeTest(competition.folder, { team: SUGGESTER, case: id, name, kind: 'io', ...texts, reason }), id);
    }
  }
  const inputsTried = [...hunts.values()].reduce((sum, hunt) => sum + hunt.inputsTried, 0);
  if (written.size === 0) return { tests: [], inputsTried, faults };

  const checked = await checkRebuttals(competition, { ...request, cases: [...written.values()] });
  const tests = testsOf(checked).filter(({ id }) => written.has(id));
  const falseLeads = tests.filter(
    ({ status, cells }) => status !== 'unchecked' && cells.every((cell) => cell?.passed ?? status !== 'valid'),
  );
  for (const test of falseLeads) withdraw(competition, test);
  if (falseLeads.length > 0) await competition.refresh();
  return {
    tests: tests.filter((test) => !falseLeads.includes(test)),
    inputsTried,
    faults: [...faults, ...checked.faults],
  };
}
