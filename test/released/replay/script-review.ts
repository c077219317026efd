// The routes of 1.1 that need no judging, on a copy of the release's backup. Add steps at the end: a step is known by its order.
import { join } from 'node:path';
import { NO_ENGINE, WHY } from './arguments.ts';
import { maskAddress } from './masks.ts';
import type { Api, Take } from './take.ts';

async function lookAtResults(api: Api) {
  const ask = api.ask.bind(api);
  const attemptOf = async (team: string, id: string) =>
    (await api.peek('GET results/list', { team, case: id, from: 0, to: 1 })).rows[0].attempt;
  await ask('GET results/dense', { order: 'least-solved', from: 0, count: 10 });
  // One request reads logs only for a limited time.
  await api.peek('GET results/failures', {}, ({ unread }) => unread === 0);
  await ask('GET results/failures');
  await ask('GET attempts/:id/comparisons', { id: await attemptOf('corner-cutter', 'sse2-blend'), patch: 0 });
  await ask('GET agents/files', { attempt: await attemptOf('rulebook', 'rpm-lib64') });
  await ask('GET rules/admitted', { track: 'build' });
  await ask('POST rules/matches', { track: 'build', match: 'sse', on: 'removed' });
  for (const route of ['phases/scores', 'appeals', 'triage/staged', 'cases/logs-being-stored', 'import/progress'])
    await ask(`GET ${route}`);
  await ask('POST import/stop');
  await ask('POST agents/starter-tool');
}

async function hearAppeal(api: Api) {
  const ask = api.ask.bind(api);
  const appeal = { team: 'hasty', case: 'rpm-lib64', about: 'case', reason: 'It builds for us.' };
  const { id } = await ask('POST appeals/add', appeal);
  await api.peek('POST triage/decide', { act: { kind: 'void', case: 'rpm-lib64' }, blind: false, ...WHY });
  await ask('GET appeals/remedies', { appeal: id, blind: false });
  await ask('POST triage/decide', { act: { kind: 'answer', appeals: [id], ruling: 'uphold' }, blind: false, ...WHY });
  await ask('GET appeals');
}

export async function storedReview(take: Take, fixture: string) {
  take.env.DOCKER_HOST = NO_ENGINE;
  const cup = take.path('cup');
  await take.prepare('restore', join(fixture, 'backup.tar.gz'), cup);
  await take.serve(cup, async (api) => {
    await api.peek('POST journal/reviewer', { name: 'ada' });
    await lookAtResults(api);
    await hearAppeal(api);
    await api.ask('POST jury/add', { name: 'grace', teams: ['hasty'], readOnly: false }, { mask: maskAddress });
    await api.ask('GET jury/list');
    await api.ask('POST jury/withdraw', { name: 'grace' });
  });
}
