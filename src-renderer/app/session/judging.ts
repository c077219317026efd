import type { EngineAnswer, RunBody, SelectionBody } from '../../../src-main/api/index.ts';
import type routes from '../../../src-main/api/routes/judging.ts';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { call, client } from '../api/client.ts';

const api = client<typeof routes>('judging');

/** Resolves to whether the organizer accepts running competitors' code with no isolation. */
export function confirmHostRunner(why: string): Promise<boolean> {
  return confirm({
    title: 'Run without isolation?',
    message: `${why} The host runner runs competitors' code on this computer with your own rights, and its results are marked unofficial.`,
    action: 'Run on this computer',
    danger: true,
  });
}

/** Judges what is not yet judged in the selection, or all of it again with `rerun`. Resolves once it has begun. */
export async function startRun(request: RunBody = {}): Promise<void> {
  const { noEngine } = await call(api.start.$post({ json: request }));
  if (noEngine !== null && (await confirmHostRunner(noEngine))) {
    await call(api.start.$post({ json: { ...request, runner: 'host' } }));
  }
}

export async function cancelRun(selection?: SelectionBody): Promise<void> {
  await call(api.cancel.$post({ json: { selection } }));
}

type Send<Result> = (runner: 'host' | undefined) => Promise<EngineAnswer<Result>>;

/** Asks at most once whether to do without an engine. */
export function engineAsker(): <Result>(send: Send<Result>) => Promise<Result> {
  let runner: 'host' | undefined;
  return async function ask<Result>(send: Send<Result>): Promise<Result> {
    const answer = await send(runner);
    if ('result' in answer) return answer.result;
    if (runner === 'host' || !(await confirmHostRunner(answer.noEngine))) throw new Error(answer.noEngine);
    runner = 'host';
    return ask(send);
  };
}
