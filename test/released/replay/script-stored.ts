// What needs no engine, on copies of the release's backup. Add steps at the end: a step is known by its order.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { BY, DECIDED, NO_ENGINE, WHY } from './arguments.ts';
import { typesOf } from './masks.ts';
import { storedReview } from './script-review.ts';
import { RIGHT, smallCup } from './small-cup.ts';
import { source } from '../cache-keys/source.ts';
import { Api, type Take } from './take.ts';

const ALL_LOSSES = 'careful/max-subarray/all-losses';
/** What is old enough to go depends on the day. */
const CLEANED = { mask: typesOf('removedFiles', 'removedBytes', 'keptBytes') };
const PREDICTIONS = JSON.stringify([
  { instance_id: 'double', model_name_or_path: 'model', model_patch: RIGHT },
  { instance_id: 'unknown', model_name_or_path: 'model', model_patch: RIGHT },
]);

async function storedCommands(take: Take, fixture: string) {
  take.env.DOCKER_HOST = NO_ENGINE;
  const [cup, other, agent] = ['cup', 'other', 'agent'].map((name) => take.path(name));
  const cli = take.cli.bind(take);

  await cli('restore', [join(fixture, 'backup.tar.gz'), cup]);
  await cli('results', [cup]);
  await cli('rank', [cup]);
  await cli('entry list', [cup]);
  await cli('feedback', [cup, '--team', 'hasty']);
  await cli('export', [cup, '--format', 'csv', '--out', take.path('ranking.csv')]);
  await cli('verify', [join(fixture, 'bundle.zip')]);
  await cli('gc', [cup, '--preview'], { mask: typesOf('removed_files', 'removed_bytes', 'kept_bytes') });
  await cli('backup', [cup, '--out', take.path('backup.tar.gz')], { mask: typesOf('bytes') });
  const patch = join(cup, 'entries/corner-cutter/patches/duration/1.diff');
  await cli('audit', [patch, '--source', join(cup, 'cases/duration/source')], { status: 1 });

  const items = await cli('triage list', [cup, '--all']);
  const finding = items.find(({ rule }) => rule === 'symbols-missing').id;
  await cli('triage journal', [cup]);
  await take.prepare('restore', join(fixture, 'backup.tar.gz'), other);
  await cli('triage decide', [cup, finding, 'clear', '--preview']);
  await cli('triage decide', [cup, finding, 'clear', ...DECIDED]);
  await cli('triage undo', [cup, finding, ...DECIDED]);
  await cli('triage void', [other, 'rpm-lib64', ...DECIDED]);
  await cli('triage disqualify', [other, 'hasty', ...DECIDED]);
  const journal = take.write('', { 'journal.json': JSON.stringify(await cli('triage export', [other])) });
  await cli('triage merge', [cup, join(journal, 'journal.json'), ...DECIDED]);

  await cli('rebuttal reopen', [cup, ...DECIDED]);
  await cli('rebuttal packet', [cup, '--out', take.path('packet'), ...BY]);
  await cli('rebuttal undo', [cup, ALL_LOSSES, ...DECIDED]);
  await cli('rebuttal reject', [cup, ALL_LOSSES, ...DECIDED]);
  await cli('rebuttal add', [cup, 'hasty', take.write('proposed', { 'max-subarray/zero.in': '1\n0\n' })]);

  await cli('init', [take.path('new'), '--name', 'New Cup']);
  await cli('agent init', [agent]);
  const rulebook = join(cup, 'submissions/rulebook/1/agent');
  await cli('agent check', [rulebook]);
  await cli('agent pack', [rulebook, '--out', take.path('agent.zip')], { mask: typesOf('sha256') });
  await cli('engines list', []);

  const small = take.write('small', smallCup('busybox'));
  await cli('import', ['predictions', join(take.write('', { 'p.json': PREDICTIONS }), 'p.json'), small]);
  const receipt = await cli('entry add', [small, 'late', take.write('late', { 'double/1.diff': RIGHT })]);
  await cli('entry select', [small, 'late', receipt.version, ...BY]);
}

async function readStored(api: Api, fixture: string) {
  const ask = api.ask.bind(api);
  const window = { top: 0, bottom: 2, left: 0, right: 2 };
  await ask('GET overview/summary');
  await ask('GET ranking/report');
  await ask('GET ranking/duel', { track: 'repair', a: 'careful', b: 'hasty' });
  for (const format of ['csv', 'json', 'html', 'markdown', 'latex', 'xlsx', 'build-bench', 'bundle'])
    await ask('POST ranking/export', { format, scope: 'full', anonymous: false, track: 'build' });
  const bundle = await api.drop({ 'bundle.zip': readFileSync(join(fixture, 'bundle.zip')) }, { isKept: true });
  await ask('POST ranking/verify', { place: bundle });
  await ask('GET results/choices');
  await ask('GET results/list', { team: 'rulebook', from: 0, to: 10 });
  await ask('GET results/matrix', window);
  await ask('GET results/matrix-part', window);
  await ask('GET results/pairs', { track: 'repair' });

  const attemptOf = async (team: string, id: string) =>
    (await api.peek('GET results/list', { team, case: id, from: 0, to: 1 })).rows[0].attempt;
  const [killed, built] = [
    await attemptOf('minimalist', 'max-subarray'),
    await attemptOf('corner-cutter', 'sse2-blend'),
  ];
  const ofAgent = await attemptOf('rulebook', 'rpm-lib64');
  await ask('GET attempts/list', { case: 'sse2-blend' });
  await ask('GET attempts/history', { team: 'minimalist', case: 'max-subarray' });
  await ask('GET attempts/:id', { id: killed });
  await ask('GET attempts/:id', { id: ofAgent });
  const { attempt, baseline } = await ask('GET attempts/:id', { id: built });
  await ask('GET attempts/:id', { id: 9999 }, { status: 400 });
  await ask('GET attempts/:id/tests', { id: killed, patch: 0 });
  await ask('GET attempts/:id/artifacts', { id: built, patch: 0 });
  await ask('GET agents/transcript', { attempt: ofAgent });
  await ask('GET diffs/choices', { case: 'max-subarray' });
  await ask('GET diffs/between', { case: 'max-subarray', from: 'source', to: `${killed}:0` });
  const { sources } = await ask('GET diffs/between', { case: 'max-subarray', from: 'reference', to: `${killed}:0` });
  await ask('GET files/:blob', { blob: sources[0].blob });
  await ask('GET logs/:log/rows', { log: baseline, from: 0, count: 1000 });
  await ask('GET logs/:log/search', { log: baseline, query: 'error', from: 0 });
  await ask('GET logs/:log/first-error', { log: baseline });
  await ask('GET logs/:log/compare', { log: attempt.facts.patches[0].build.log, baseline });
  await ask('GET logs/:log/download', { log: baseline });

  await ask('GET cases/list');
  for (const route of ['cases/view', 'cases/source', 'cases/tests', 'authoring/settings'])
    await ask(`GET ${route}`, { case: 'max-subarray' });
  await ask('GET entries/list');
  for (const team of ['careful', 'rulebook']) await ask('GET entries/view', { team });
  for (const route of ['phases', 'phases/history', 'dry-run/cases', 'triage/count']) await ask(`GET ${route}`);
  await ask('GET triage/inbox', { blind: false });
  await ask('GET triage/inbox', { blind: true });
  await ask('GET journal/list', { blind: false });
  await ask('GET session/find', { text: 'r' });
  await ask('POST phases/feedback', { team: 'hasty' });
  await ask('POST phases/all-feedback');
  await ask('POST phases/gc-preview', {}, CLEANED);
  const board = await ask('GET rebuttal/board');
  await ask('GET rebuttal/failure', { results: /"results":"(\w{64})"/.exec(JSON.stringify(board))[1] });
}

async function decideOnStored(api: Api, theirs: Buffer) {
  const ask = api.ask.bind(api);
  await ask('POST journal/reviewer', { name: 'ada' });
  await ask('GET journal/reviewer');
  await ask('GET journal/export');
  const voiding = { act: { kind: 'void', case: 'rpm-lib64' }, blind: false };
  await ask('POST triage/preview', voiding);
  const { entries } = await ask('POST triage/decide', { ...voiding, ...WHY });
  await ask('POST journal/undo-preview', { entries });
  await ask('POST journal/undo', { entries, ...WHY });
  const merge = { place: await api.drop({ 'journal.json': theirs }), blind: false, choices: {} };
  await ask('POST journal/compare', merge);
  await ask('POST journal/merge-preview', merge);
  await ask('POST journal/merge', { ...merge, ...WHY });

  await ask('POST rebuttal/decide', { action: 'reopen', ids: ['repair'], subjects: [], ...WHY });
  await ask('POST rebuttal/preview', { action: 'undo', ids: [ALL_LOSSES] });
  const { hash } = await ask('GET rebuttal/packet');
  await ask('POST rebuttal/packet', { hash, ...WHY });
  const typed = { name: 'zero', kind: 'io', content: '1\n0\n', expected: null };
  await ask('POST rebuttal/typed', { team: 'hasty', case: 'max-subarray', ...typed, ...WHY });
  await ask('POST rebuttal/dropped', {
    team: 'hasty',
    place: await api.drop({ 'mine/max-subarray/one.in': '1\n1\n' }),
  });
  await ask('POST phases/gc', {}, CLEANED);

  // The form grows with every new setting.
  const { base } = await ask('GET rules', {}, { mask: typesOf('form') });
  const change = { base, edits: [{ path: ['tracks', 1, 'points', 'correct'], value: '3' }] };
  await ask('POST rules/preview', change);
  await ask('POST rules/save', change);
}

async function prepareSmall(take: Take, api: Api) {
  const ask = api.ask.bind(api);
  await ask('POST start/create', { place: await api.drop({ 'new/notes.txt': '' }) });
  const place = await api.drop(
    Object.fromEntries(Object.entries(smallCup('busybox')).map(([k, v]) => [`small/${k}`, v])),
  );
  await ask('POST start/open', { place });
  await ask('POST session/refresh');
  const form = { track: 'small', image: 'busybox', build: 'sh main.sh' };
  await ask('POST authoring/case', { id: 'more', form, source: await api.drop({ 'main.sh': 'false\n' }), fix: null });
  const { text } = await ask('GET authoring/settings', { case: 'more' });
  await ask('POST authoring/settings', { case: 'more', before: text, text: `${text}title: More\n` });
  await ask('POST authoring/move', { cases: ['more'], set: 'hidden' });
  const patches = await api.drop({ 'mine/double/1.diff': RIGHT });
  await ask('POST entries/add', { team: 'added', place: patches, replace: false });
  const receipt = await ask('POST phases/add', { team: 'late', place: patches });
  await ask('POST phases/select', { team: 'late', version: receipt.version });
  await ask('POST import/run', {
    kind: 'predictions',
    place: await api.drop({ 'p.json': PREDICTIONS }),
    dryRun: false,
  });
  const agent = await api.drop({ 'agent.zip': (await ask('POST agents/starter')).bytes });
  await ask('POST agents/pack', { place: agent });
  await ask('POST dry-run/look', { place: agent });
  await ask('POST judging/start', {});
  await ask('POST start/forget', { place });
  await ask('POST start/close');
  await ask('GET overview/summary', {}, { status: 400 });
}

async function storedRoutes(take: Take, fixture: string) {
  take.env.DOCKER_HOST = NO_ENGINE;
  const [cup, other, journal] = ['cup', 'other', 'journal.json'].map((name) => take.path(name));
  for (const folder of [cup, other]) await take.prepare('restore', join(fixture, 'backup.tar.gz'), folder);
  await take.prepare('triage', 'disqualify', other, 'hasty', ...DECIDED);
  await take.prepare('triage', 'export', other, '--out', journal);

  await take.serve(cup, async (api) => {
    take.keep('GET session/events', 200, await api.events('progress'), { status: 200 });
    await api.ask('GET start/recent');
    await readStored(api, fixture);
    const undated = (answer) => ({ ...answer, file: answer.file.replace(/\d{4}-\d\d-\d\d/, '<date>') });
    const { bytes } = await api.ask('GET backup/archive', {}, { mask: undated });
    await decideOnStored(api, readFileSync(journal));
    await api.ask(
      'POST backup/restore',
      { place: await api.drop({ 'backup.tar.gz': bytes }) },
      { mask: typesOf('keptIn') },
    );
    await api.ask('POST agents/settings', { model_base_url: 'http://127.0.0.1:9/v1', model_key: 'not-a-key' });
    await api.ask('GET agents/settings');
    await api.ask('POST engines/settings', { slots: 1 });
    await api.ask('GET engines/settings');
    await api.ask('POST session/show', {}, { status: 400 });
    await prepareSmall(take, api);
  });

  // Only a window has these, so they are asked of an app in this process.
  vi.stubEnv('PATCHCOURT_HOME', take.env.PATCHCOURT_HOME);
  const session = new source.ConsoleSession({
    chooseFolder: async () => other,
    showInFileManager() {},
    setChrome() {},
  });
  try {
    await session.open(other);
    const app = source.createApp(session);
    const api = new Api(take, (path, init) => app.request(path, init));
    await api.ask('POST places/choose', { title: 'Choose' });
    await api.ask('POST session/show');
    await api.ask('POST authoring/show', { case: 'duration' });
    await api.ask('PUT session/chrome', { theme: 'dark', menu: [] });
  } finally {
    await session.dispose();
    vi.unstubAllEnvs();
  }
}

/** By the name of the file that holds each one's answers. */
export const STORED_SCRIPTS = {
  'stored-commands': storedCommands,
  'stored-routes': storedRoutes,
  'stored-review': storedReview,
};
