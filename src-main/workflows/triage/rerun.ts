import { checkSelection, type Competition, type RunRequest } from '../../competition/index.ts';
import { pairKey, selects } from '../../judge/index.ts';
import { InputError } from '../../lib/index.ts';
import { MOST_RERUNS, type RunSummary } from '../../model/index.ts';
import type { Exhibit, Item } from './inbox/item.ts';

export interface RerunRequest extends RunRequest {
  /** Narrows the selection to the results behind these items of the inbox. */
  items?: readonly Item[];
  times: number;
}

function pairsBehind(items: readonly Item[]): { team: string; case: string }[] {
  return items
    .flatMap((item): { case: string | null; exhibits: Exhibit[] }[] =>
      item.kind === 'similarity' ? item.matches : [item],
    )
    .flatMap(({ exhibits, case: caseId }) =>
      caseId === null ? [] : exhibits.map(({ team }) => ({ team, case: caseId })),
    );
}

/** Judges the selection again `times` times. Nothing of it counts until it is applied. */
export async function stageReruns(
  competition: Competition,
  request: RunRequest,
  times: number,
  run: (request: RunRequest) => Promise<RunSummary> = (each) => competition.runs.start(each),
): Promise<RunSummary[]> {
  const judged = new Set((await competition.snapshot()).results.map((result) => pairKey(result.team, result.case)));
  const pairs = (await competition.reading()).pairs
    .filter(selects(request))
    .map((pair) => ({ team: pair.entry.team, case: pair.case.id }))
    .filter((pair) => judged.has(pairKey(pair.team, pair.case)));
  checkSelection(await competition.roster(), request);
  if (pairs.length === 0) throw new InputError('Nothing in this selection has been judged yet.', 'Run it first.');
  const summaries: RunSummary[] = [];
  while (summaries.length < times) {
    const summary = await run({ ...request, pairs, rerun: true, purpose: 'staged' });
    summaries.push(summary);
    if (summary.cancelled > 0 || summary.judged === 0) break;
  }
  return summaries;
}

/** Stages reruns, for a rejudging to apply or discard. A fault has no verdict to protect, so its rerun counts at once. */
export async function rerunResults(
  competition: Competition,
  { items, times, ...selection }: RerunRequest,
  run: (request: RunRequest) => Promise<RunSummary> = (each) => competition.runs.start(each),
): Promise<{ staged: true; runs: RunSummary[] } | { staged: false; runs: [RunSummary] }> {
  if (times > MOST_RERUNS)
    throw new InputError(`${times} reruns are too many at once.`, `Give at most ${MOST_RERUNS}.`);
  const weakness = items?.find(({ kind }) => kind === 'weakness');
  if (weakness !== undefined)
    throw new InputError(`${weakness.id} is about a case, and has no result to rerun.`, 'Check the case again.');
  const request = items === undefined ? selection : { ...selection, pairs: pairsBehind(items) };
  if (items?.every(({ kind }) => kind === 'fault')) return { staged: false, runs: [await run(request)] };
  return { staged: true, runs: await stageReruns(competition, request, times, run) };
}
