// What is new in 1.1, on a small competition that the host runner judges. Add steps at the end: a step is known by its order.
import { BY, DECIDED, NO_ENGINE, WHY } from './arguments.ts';
import { maskAddress, maskMeasured } from './masks.ts';
import { RIGHT, seasonCup, SOURCE } from './small-cup.ts';
import type { Api, Take } from './take.ts';

const HOST = ['--runner', 'host'];
const ON_HOST = { runner: 'host' };
/** The host runner's image stands for this machine, and so does every hash that is made from it. */
const HASH = /\b[0-9a-f]{8,}\b/g;
/** The id of what is kept aside: when it was removed, and random letters. */
const KEPT_ID = /\d{4}-\d\d-\d\dT[\d-]+Z(-\w{6}\b)?/g;

function maskSeason(key: string, value: unknown) {
  if (typeof value !== 'string') return maskMeasured(key, value);
  return value.replace(KEPT_ID, '<id>').replace(HASH, (hash) => `<hex${hash.length}>`);
}

function prepareCup(take: Take) {
  take.env.DOCKER_HOST = NO_ENGINE;
  take.maskField = maskSeason;
  return take.write('cup', seasonCup());
}

async function seasonCommands(take: Take) {
  const [cup, cli] = [prepareCup(take), take.cli.bind(take)];
  take.write('cup/inbox/late', { 'double.diff': RIGHT });
  await cli('watch', [cup, '--once', '--settle', '0', '--jobs', '1', ...HOST]);
  await take.prepare('freeze', cup, ...HOST, ...BY);
  await take.prepare('run', cup, '--jobs', '1', ...HOST);
  await cli('triage accept', [cup, '--rule', 'tests-set-aside', ...DECIDED]);
  await cli('appeal release', [cup, ...DECIDED]);
  await cli('appeal outcomes', [cup, '--team', 'nearly']);
  const { id } = await cli('appeal add', [cup, '--team', 'nearly', '--case', 'twice', '--reason', 'Why?', ...BY]);
  await cli('appeal decide', [cup, id, 'dismiss', ...DECIDED]);
  await cli('appeal list', [cup]);
  await cli('adopt', [cup, '--team', 'right', '--case', 'twice']);
  await cli('jury add', [cup, 'grace', '--team', 'right', '--read-only'], { mask: maskAddress });
  await cli('jury list', [cup]);
  await cli('jury withdraw', [cup, 'grace']);

  const [open, source] = [take.write('open', seasonCup()), take.write('source', { 'main.sh': 'false\n' })];
  await cli('case add', [open, 'more', source, '--track', 'small', '--image', 'busybox', '--build', 'sh main.sh']);
}

async function editCases(api: Api) {
  const ask = api.ask.bind(api);
  const [double, two] = [{ case: 'double' }, { case: 'double', suite: 'public', kind: 'io', name: 'two' }];
  const source = await api.drop({ 'source/double.sh': SOURCE });
  await ask('POST case-parts/replace', { ...double, part: 'source', place: source });
  const inputs = await api.drop({ 'seven.in': '7\n' });
  await ask('POST case-parts/keep-inputs', { ...double, suite: 'private', place: inputs });
  await ask('POST case-parts/discard-inputs', double);
  await ask('GET case-parts/test', two);
  await ask('POST case-parts/test', { ...two, edits: [{ path: 'two.in', before: '2\n', text: '3\n' }] });
  await ask('POST case-parts/regenerate', { ...double, only: { suite: 'public', name: 'two' }, ...ON_HOST });
  const { kept } = await ask('POST case-parts/remove-test', two);
  await ask('POST case-parts/restore', { kind: 'test', id: kept.id });
  const { id } = await ask('POST case-parts/remove', { case: 'twice' });
  await ask('GET case-parts/removed');
  await ask('POST case-parts/restore', { kind: 'case', id });
}

async function editEntries(api: Api) {
  const ask = api.ask.bind(api);
  await ask('POST entries/details', { team: 'right', edit: { name: 'Right', members: ['Ada'] } });
  await ask('GET entries/details', { team: 'right' });
  const { id } = await ask('POST entries/remove', { team: 'nearly' });
  await ask('GET entries/removed');
  await ask('POST entries/restore', { id });
}

async function judgeFinal(api: Api) {
  const ask = api.ask.bind(api);
  await api.peek('POST phases/freeze', ON_HOST);
  await api.events('finished', () => api.peek('POST judging/start', ON_HOST));
  await ask('GET ranking/tie', { track: 'small', team: 'nearly' });
  const { items } = await api.peek('GET triage/inbox', { blind: false });
  await ask('GET triage/tests', { item: items.find(({ rule }) => rule === 'tests-set-aside').id });
  await ask('POST appeals/release', WHY);
  const { rows } = await api.peek('GET results/list', { team: 'right', case: 'twice', from: 0, to: 1 });
  await ask('POST attempts/:id/adopt', { id: rows[0].attempt, patch: '1.diff' });
  await ask('POST watch/start', ON_HOST);
  await ask('GET watch');
  await ask('POST watch/stop');
}

function seasonRoutes(take: Take) {
  return take.serve(prepareCup(take), async (api) => {
    await api.peek('POST journal/reviewer', { name: 'ada' });
    for (const part of [editCases, editEntries, judgeFinal]) await part(api);
  });
}

/** By the name of the file that holds each one's answers. */
export const SEASON_SCRIPTS = { 'season-commands': seasonCommands, 'season-routes': seasonRoutes };
