import { setMaxListeners } from 'node:events';
import { checkSelection, withSession, type Competition, type EngineOptions } from '../../../competition/index.ts';
import type { Selection, Session } from '../../../judge/index.ts';
import { InputError } from '../../../lib/index.ts';
import { loadTree, type Blobs, type CaseVersion } from '../../../model/index.ts';
import { loadTestSets } from '../../../trial/index.ts';
import { readBoard, type BoardCase, type BoardTest } from '../board.ts';
import { forEachCase, openJudge, type CaseFault } from '../check.ts';
import { rebuttableCase, SUGGESTER } from '../proposals/proposals.ts';
import { callSearchers } from './calls/call-searcher.ts';
import { Hunt } from './hunt.ts';
import { inputSearcher } from './inputs/input-searcher.ts';
import { proposeFinds } from './propose.ts';
import type { Searcher } from './searcher.ts';
import { Dice } from './space/dice.ts';

export const DEFAULT_SECONDS = 60;
export const LONGEST_SEARCH_SECONDS = 7 * 86_400;
export const DEFAULT_SEED = 1;

const WHAT_IT_TAKES = 'A search needs input/output tests, or Python or Java tests that call the source with literals.';

export interface SuggestRequest extends EngineOptions, Pick<Selection, 'tracks' | 'cases'> {
  seed: number;
  /** For the search. Making images beforehand and checking the finds afterwards come on top. */
  seconds: number;
  /** Most rounds for each case. Bounded by these and not by time, a search is the same on every machine. */
  rounds?: number;
  /** Also leaves the ranges of the case's tests, as the search does by itself where a validator can refuse an input. */
  wide?: boolean;
}

export interface Suggestions {
  tests: BoardTest[];
  inputsTried: number;
  faults: CaseFault[];
  /** Why a search was short, or less sure than it could be. */
  notes: { case: string; message: string }[];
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

function searchersOf(blobs: Blobs, version: CaseVersion, { seed, wide = false }: SuggestRequest): Searcher[] {
  const [sets, dice] = [loadTestSets(blobs, version), new Dice([seed, version.id])];
  const ofInputs = inputSearcher(blobs, sets, dice, wide || version.settings.validator !== undefined);
  return [...(ofInputs === null ? [] : [ofInputs]), ...callSearchers(blobs, version, sets, dice, wide)];
}

async function search(
  competition: Competition,
  session: Session,
  cases: readonly (BoardCase & { searchers: Searcher[] })[],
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
    hunts.set(id, new Hunt(judge, targets, subject.searchers));
  });

  const budget = new AbortController();
  const stop = (): void => budget.abort();
  const timer = setTimeout(stop, request.seconds * 1000);
  setMaxListeners(0, budget.signal);
  session.signal.addEventListener('abort', stop);
  if (session.signal.aborted) stop();
  try {
    const stopped = await forEachCase([...hunts.keys()], budget.signal, async (id) =>
      hunts.get(id)?.run(request.rounds ?? Infinity, budget.signal),
    );
    const unanswered = [...hunts].flatMap(([id, { remarks }]) =>
      remarks.fault ? { case: id, message: remarks.fault } : [],
    );
    return { hunts, faults: [...faults, ...stopped, ...unanswered] };
  } finally {
    clearTimeout(timer);
    session.signal.removeEventListener('abort', stop);
  }
}

/** Hunts for inputs on which a surviving patch differs from the reference, and proposes them. It accepts nothing. */
export async function suggestTests(competition: Competition, request: SuggestRequest): Promise<Suggestions> {
  const roster = await competition.refresh();
  checkSelection(roster, request);
  for (const id of request.cases ?? []) rebuttableCase(roster, id);
  const board = await readBoard(competition);
  const open = board.tracks.filter(({ id, closedBy }) => closedBy === null && (request.tracks?.includes(id) ?? true));
  const cases = board.cases
    .filter(
      ({ id, track, patches }) =>
        patches.length > 0 && open.some((each) => each.id === track) && (request.cases?.includes(id) ?? true),
    )
    .map((each) => ({
      ...each,
      searchers: searchersOf(competition.blobs, rebuttableCase(roster, each.id).version, request),
    }));
  const searchable = cases.filter(({ searchers }) => searchers.length > 0);
  if (searchable.length === 0) {
    const cure = `It takes an open rebuttal, and a case with a reference and a patch that \`run\` found to pass its tests. ${WHAT_IT_TAKES}`;
    throw new InputError('There is no case to search.', cure);
  }

  const { hunts, faults } = await withSession(competition, request, (session) =>
    search(competition, session, searchable, request),
  );
  const proposed = await proposeFinds(competition, board, hunts, request);
  return {
    tests: proposed.tests,
    inputsTried: [...hunts.values()].reduce((sum, hunt) => sum + hunt.inputsTried, 0),
    faults: [...faults, ...proposed.faults],
    notes: cases.flatMap(({ id, searchers }) => {
      const messages =
        searchers.length === 0 ? [`It was not searched. ${WHAT_IT_TAKES}`] : (hunts.get(id)?.remarks.notes ?? []);
      return [...messages].map((message) => ({ case: id, message }));
    }),
  };
}
