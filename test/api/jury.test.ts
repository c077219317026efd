import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createApp } from '../../src-main/api/app.ts';
import { startServer } from '../../src-main/api/hosting/server.ts';
import { backUp } from '../../src-main/store/backup/back-up.ts';
import { restore } from '../../src-main/store/backup/restore.ts';
import { addAppeal } from '../../src-main/workflows/appeals/add-appeal.ts';
import { addJuror, findJuror, withdrawJuror } from '../../src-main/workflows/jury/jurors.ts';
import { competitionOf } from '../support/competitions/competitions.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { buildCup, findings, judged } from '../workflows/triage/support.ts';

const CUP = {
  ...buildCup({ otter: ['echo doubtful', 'true'], heron: ['true', 'echo doubtful too'] }),
  'entries/heron/entry.yaml': 'members: [Hal]\n',
};

const tokenOf = (address: string) => new URL(address).searchParams.get('token');

function callerAt(address: string) {
  const send = (method: string, path: string, body?: object, headers = {}) =>
    fetch(`${new URL(address).origin}/api/${path}`, {
      method,
      body: body && JSON.stringify(body),
      headers: { authorization: `Bearer ${tokenOf(address)}`, 'content-type': 'application/json', ...headers },
    });
  /** The cause of the refusal, or `done`. */
  const post = async (path: string, body: object, seen?: string) => {
    const headers = seen === undefined ? {} : { 'x-journal-seen': seen };
    const reply = await send('POST', path, { blind: false, reason: 'I looked.', ...body }, headers);
    return (await reply.json()).problem?.cause ?? 'done';
  };
  return {
    send,
    post,
    rule: (items: string[], ruling: string, seen?: string) =>
      post('triage/decide', { act: { kind: 'rule', items, ruling } }, seen),
    look: async () => (await send('GET', 'triage/inbox?blind=false')).headers.get('x-journal-length'),
  };
}

async function serve(competition) {
  vi.stubEnv('PATCHCOURT_HOME', scratchFolder());
  const server = await startServer({ folder: competition.folder });
  onTestFinished(() => server.close());
  const seat = async (name: string, more = {}) =>
    callerAt((await addJuror(competition, { name, teams: [], readOnly: false, ...more })).address);
  return { server, seat, organizer: callerAt(server.url) };
}

test('every route that is not a read is refused to a reviewer, unless it is listed', async () => {
  const competition = competitionOf(CUP);
  const { server, seat } = await serve(competition);
  const routes = new Set(
    createApp(server.session)
      .routes.filter(({ method, path }) => method !== 'GET' && path.startsWith('/api/'))
      .map(({ method, path }) => `${method} ${path.slice('/api/'.length)}`),
  );
  const openTo = async (caller) => {
    const open = [];
    for (const route of [...routes, 'POST added/later'])
      if ((await caller.send(...route.split(' '), {})).status !== 403) open.push(route.split(' ')[1]);
    return open;
  };
  const [reader, reviewer] = [await seat('Rea', { readOnly: true }), await seat('Ada')];
  const reading = await openTo(reader);
  expect(reading.filter((path) => !/preview$|feedback$|^ranking\/export$|^session\/refresh$/.test(path))).toEqual([]);
  expect(reading).toContain('triage/preview');
  expect((await openTo(reviewer)).filter((path) => !reading.includes(path)).sort()).toEqual([
    'appeals/add',
    'journal/undo',
    'rebuttal/decide',
    'triage/decide',
    'triage/rerun',
  ]);
  for (const path of ['backup/archive', 'agents/settings', 'engines/settings', 'start/recent', '%62ackup/archive'])
    expect([path, (await reviewer.send('GET', path)).status]).toEqual([path, 403]);
  expect((await reader.send('GET', 'triage/count')).status).toBe(200);
});

test('decisions carry the right name, never concern the own team, and overwrite nothing unseen', async () => {
  const competition = await judged(CUP);
  const { seat, organizer } = await serve(competition);
  const [ada, bob, oda, hal] = [
    await seat('Ada'),
    await seat('Bob'),
    await seat('Oda', { teams: ['otter'] }),
    await seat('hal'),
  ];
  const [otters, herons] = (await findings(competition))
    .sort((a, b) => a.case.localeCompare(b.case))
    .map(({ id }) => id);
  const journal = () => competition.store.journal.all();

  const before = await bob.look();
  expect(
    await ada.post('triage/decide', {
      act: { kind: 'rule', items: [otters], ruling: 'uphold' },
      reason: 'It skips the work.',
    }),
  ).toBe('done');
  const shown = expect.stringMatching(/^Ada has decided this meanwhile.*uphold on c1, "It skips the work."/);
  expect([
    await bob.rule([herons, otters], 'clear', before),
    await bob.rule([otters], 'clear'),
    await organizer.rule([otters], 'clear', before),
  ]).toEqual([shown, shown, shown]);
  expect(await bob.rule([otters], 'clear', await bob.look())).toBe('done');
  expect(await ada.post('journal/undo', { entries: [journal()[0].id] }, '1')).toContain('Bob has decided this');
  expect(await bob.rule([otters], 'defer', '1')).toBe('done');
  expect(journal().map(({ who }) => who)).toEqual(['Ada', 'Bob', 'Bob']);

  const appeal = async (more) => (await addAppeal(competition, { case: 'c1', reason: 'Look again.', ...more })).id;
  const dismiss = (id: string) =>
    oda.post('triage/decide', { act: { kind: 'answer', appeals: [id], ruling: 'dismiss' } });
  const [own, rivals, onCase] = [
    await appeal({ team: 'otter' }),
    await appeal({ team: 'heron' }),
    await appeal({ team: 'heron', about: 'case', reason: 'Unfair.' }),
  ];
  const seen = await oda.look();
  const refusals = [
    await oda.rule([herons, otters], 'clear', seen),
    await hal.rule([herons], 'clear', seen),
    await oda.post('journal/undo', { entries: [journal()[2].id] }, seen),
    await oda.post('triage/decide', { act: { kind: 'void', case: 'c1' } }, seen),
    await oda.post('triage/decide', { act: { kind: 'disqualify', team: 'otter' } }, seen),
    await oda.post('triage/rerun', { cases: ['c1'], times: 1, runner: 'host' }, seen),
    await dismiss(own),
    await dismiss(onCase),
  ];
  expect(refusals).toEqual(refusals.map(() => expect.stringContaining('your own team')));
  expect(journal()).toHaveLength(Number(seen));
  expect([await oda.rule([herons], 'uphold', seen), await dismiss(rivals)]).toEqual(['done', 'done']);
  expect(journal().at(-1).who).toBe('Oda');

  const [release] = competition.decide([{ kind: 'outcomes-release', teams: ['otter'] }], { who: 'Org', why: 'Now.' });
  const undo = async (caller, { id }) => caller.post('journal/undo', { entries: [id] }, await caller.look());
  expect(await undo(ada, release)).toContain('Only the organizer can undo');
  expect(await undo(organizer, release)).toBe('done');
  expect(await undo(ada, journal().at(-1))).toContain('Only the organizer can undo');
});

test('an address outlives a restart, is stored only as a hash, and once withdrawn stays withdrawn', async () => {
  const competition = competitionOf(CUP);
  const first = await serve(competition);
  const { address } = await addJuror(competition, { name: 'Ada', teams: [], readOnly: false });
  await expect(first.seat(' ada ')).rejects.toThrow('has an address already');
  await expect(first.seat('Bob', { teams: ['oter'] })).rejects.toThrow('Did you mean "otter"');
  const jury = join(competition.folder, '.patchcourt/jury');
  expect(
    readdirSync(jury)
      .map((name) => name + readFileSync(join(jury, name)))
      .join(),
  ).not.toContain(tokenOf(address));
  const [archive, copy] = [join(scratchFolder(), 'cup.tar.gz'), scratchFolder()];
  await backUp(competition.folder, archive);
  await restore(archive, copy);
  expect(findJuror(copy, tokenOf(address))).toBeNull();

  await first.server.close();
  const { server } = await serve(competition);
  const ada = callerAt(address);
  const events = (await ada.send('GET', 'session/events')).text();
  withdrawJuror(competition, 'Ada');
  expect((await ada.send('GET', 'triage/count')).status).toBe(401);
  server.session.emit({ kind: 'finished', message: 'Not for Ada.', seconds: 1 });
  expect(await events).toMatch(/^(?![^]*Not for Ada)[^]*"changed"/);
});
