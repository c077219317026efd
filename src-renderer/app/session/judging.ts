import type { EngineAnswer, Rerun, RunBody, SelectionBody } from '../../../src-main/api/index.ts';
import type routes from '../../../src-main/api/routes/judging.ts';
import type triageRoutes from '../../../src-main/api/routes/triage.ts';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { dismissProblems } from '../../components/dialogs/toast.tsx';
import { call, client } from '../api/client.ts';

const api = client<typeof routes>('judging');
const triageApi = client<typeof triageRoutes>('triage');

/** Resolves to whether the organizer accepts running competitors' code with no isolation. */
export function confirmHostRunner(why: string): Promise<boolean> {
  return confirm({
    title: 'Run without isolation?',
    message: `${why} The host runner runs competitors' code on this computer with your own rights, and its results are marked unofficial.`,
    action: 'Run on this computer',
    danger: true,
  });
}

type Begin = (runner: { runner?: 'host' }) => Promise<{ noEngine: string | null }>;

/** Sends the request. If no engine answers and the organizer accepts the host runner, sends it again with that. */
export async function offeringHostRunner(send: Begin): Promise<void> {
  const { noEngine } = await send({});
  if (noEngine !== null && (await confirmHostRunner(noEngine))) await send({ runner: 'host' });
}

function begin(send: Begin): Promise<void> {
  dismissProblems();
  return offeringHostRunner(send);
}

/** Judges what is not yet judged in the selection. Resolves once it has begun. */
export function startRun(request: Omit<RunBody, 'rerun'> = {}): Promise<void> {
  return begin((runner) => call(api.start.$post({ json: { ...request, ...runner } })));
}

/** The only way to judge a result again. Its reruns are staged, and `StagedReruns` offers them for a decision. */
export function startRerun(rerun: Partial<Rerun>): Promise<void> {
  return begin((runner) => call(triageApi.rerun.$post({ json: { times: 1, blind: false, ...rerun, ...runner } })));
}

export async function cancelRun(selection?: SelectionBody): Promise<void> {
  await call(api.cancel.$post({ json: { selection } }));
}

type Send<Result> = (runner: 'host' | undefined) => Promise<EngineAnswer<Result>>;

/** Asks at most once whether to do without an engine. */
export function engineAsker(): <Result>(send: Send<Result>) => Promise<Result> {
  let runner: 'host' | undefined;
  dismissProblems();
  return async function ask<Result>(send: Send<Result>): Promise<Result> {
    const answer = await send(runner);
    if ('result' in answer) return answer.result;
    if (runner === 'host' || !(await confirmHostRunner(answer.noEngine))) throw new Error(answer.noEngine);
    runner = 'host';
    return ask(send);
  };
}
