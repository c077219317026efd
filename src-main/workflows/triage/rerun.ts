import { partition } from 'es-toolkit/array';
import { checkSelection, type Competition, type RunRequest } from '../../competition/index.ts';
import { pairKey, selects } from '../../judge/index.ts';
import { InputError } from '../../lib/index.ts';
import { isInterruption, MOST_RERUNS, type RunSummary } from '../../model/index.ts';
import type { Exhibit, Item } from './inbox/item.ts';

export interface RerunRequest extends RunRequest {
  /** Narrows the selection to the results behind these items of the inbox. */
  items?: readonly Item[];
  times: number;
}

type PairIds = Record<'team' | 'case', string>;

function pairsBehind(items: readonly Item[]): PairIds[] {
  return items
    .flatMap((item): { case: string | null; exhibits: Exhibit[] }[] =>
      item.kind === 'similarity' ? item.matches : [item],
    )
    .flatMap(({ exhibits, case: caseId }) =>
      caseId === null ? [] : exhibits.map(({ team }) => ({ team, case: caseId })),
    );
}

type StartRun = (request: RunRequest) => Promise<RunSummary>;

/** The selected results, split by whether they have a verdict to protect. A fault or a cancellation has none. */
async function resultsToRerun(
  competition: Competition,
  request: RunRequest,
): Promise<Record<'judged' | 'interrupted', PairIds[]>> {
  checkSelection(await competition.roster(), request);
  const selected = (await competition.reading()).pairs.filter(selects(request));
  const keys = new Set(selected.map((pair) => pairKey(pair.entry.team, pair.case.id)));
  const verdicts = (await competition.verdicts()).filter((verdict) => keys.has(pairKey(verdict.team, verdict.case)));
  if (verdicts.length === 0) throw new InputError('Nothing in this selection has been judged yet.', 'Run it first.');
  const [interrupted, judged] = partition(verdicts, ({ outcome }) => isInterruption(outcome));
  const idsOf = ({ team, case: caseId }: PairIds): PairIds => ({ team, case: caseId });
  return { judged: judged.map(idsOf), interrupted: interrupted.map(idsOf) };
}

/** Judges the selection again `times` times. Nothing of it counts until it is applied. */
async function stageReruns(request: RunRequest, times: number, run: StartRun): Promise<RunSummary[]> {
  const summaries: RunSummary[] = [];
  while (summaries.length < times) {
    const summary = await run({ ...request, rerun: true, purpose: 'staged' });
    summaries.push(summary);
    if (summary.cancelled > 0 || summary.judged === 0) break;
  }
  return summaries;
}

/** Every rerun that an organizer asks for. A verdict's reruns are staged, and a fault's rerun counts at once. */
export async function rerunResults(
  competition: Competition,
  { items, times, ...selection }: RerunRequest,
  run: StartRun = (each) => competition.runs.start(each),
): Promise<{ staged: true; runs: RunSummary[] } | { staged: false; runs: [RunSummary] }> {
  if (times > MOST_RERUNS)
    throw new InputError(`${times} reruns are too many at once.`, `Give at most ${MOST_RERUNS}.`);
  const weakness = items?.find(({ kind }) => kind === 'weakness');
  if (weakness !== undefined)
    throw new InputError(`${weakness.id} is about a case, and has no result to rerun.`, 'Check the case again.');
  const request = items === undefined ? selection : { ...selection, pairs: pairsBehind(items) };
  const { judged, interrupted } = await resultsToRerun(competition, request);
  if (interrupted.length === 0)
    return { staged: true, runs: await stageReruns({ ...request, pairs: judged }, times, run) };
  const atOnce = await run({ ...request, pairs: interrupted });
  if (judged.length === 0 || atOnce.cancelled > 0) return { staged: false, runs: [atOnce] };
  return { staged: true, runs: [atOnce, ...(await stageReruns({ ...request, pairs: judged }, times, run))] };
}
