import { execFileSync } from 'node:child_process';
import { linkSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { isBundledDemo, readDemo } from '../../src-main/competition/engine/bundled-demo.ts';
import { Deliveries } from '../../src-main/store/deliveries.ts';
import { watch } from '../../src-main/watch/index.ts';
import { inFolder } from '../../src-main/watch/no-links.ts';
import {
  addVersion,
  feedbackPage,
  feedbackText,
  listScoredVersions,
  listVersions,
  makeFeedback,
} from '../../src-main/workflows/entries/index.ts';
import { freeze } from '../../src-main/workflows/final/index.ts';
import { checkRebuttals, decisionsOnTests, readBoard } from '../../src-main/workflows/rebuttal/index.ts';
import { agentTeams } from '../agent/support.ts';
import { competitionOf, diffOf, DOUBLE, rulesFile, teamFiles } from '../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';
import { zipOf } from '../support/files/zip.ts';
import { filesIn } from './support.ts';

const [RIGHT, WRONG] = [DOUBLE.fix('echo $((n + n))'), DOUBLE.fix('echo 0')];
const BY = { who: 'organizer', why: 'A test.' };

/** With only a hidden case there is nothing to judge, which keeps the tests of intake quick. */
function setUp(files = {}, cases = DOUBLE.files('zebra', { set: 'hidden' })) {
  const competition = competitionOf({ ...cases, ...files });
  const { folder } = competition;
  const once = async (dropped = {}) => {
    writeFiles(folder, dropped);
    const events = [];
    await competition.refresh().catch(() => undefined);
    await watch(competition, { once: true, runner: 'host', settleSeconds: 0, onEvent: (event) => events.push(event) });
    return events;
  };
  const versions = async () => (await competition.refresh(), listVersions(competition));
  return { competition, folder, once, versions, outbox: (team = 'otter') => filesIn(folder, `outbox/${team}`) };
}

const entry = (diff = RIGHT) => zipOf({ 'patches/zebra/1.diff': diff });

describe('the inbox', () => {
  test('a clock that steps back refuses nothing, and keeps the order of versions', async () => {
    const { once, versions, outbox } = setUp({}, { ...DOUBLE.files('zebra', { set: 'hidden' }), ...DOUBLE.files() });
    vi.setSystemTime(Date.now() + 1_800_000);
    await once({ 'inbox/otter/v1.zip': await entry(WRONG) }).finally(() => vi.useRealTimers());
    await once({ 'inbox/otter/v2.zip': await entry() });
    await once({ 'inbox/otter/appeal.yaml': 'case: double\nreason: Look again.\n' });
    expect(outbox()['receipt-002.txt']).toContain("is the team's final version");
    expect(outbox()['receipt-003.txt']).toContain('It is appeal');
    expect((await versions()).map(({ status }) => status)).toEqual(['valid', 'final']);
  });

  test("an upload is left until it is whole, gets the judge's time, and is taken once", async () => {
    const { folder, once, versions, outbox } = setUp();
    const zip = await entry();
    const halves = { 'v1.zip': zip.subarray(0, -5), 'v2/zebra/1.diff.part': RIGHT, 'v3.zip': Buffer.alloc(300) };
    await once(Object.fromEntries(Object.entries(halves).map(([name, bytes]) => [`inbox/otter/${name}`, bytes])));
    expect(Object.keys(outbox())).toEqual(['waiting.txt']);
    expect(outbox()['waiting.txt'].match(/not whole/g)).toHaveLength(3);

    for (const name of ['v2', 'v3.zip']) rmSync(join(folder, 'inbox/otter', name), { recursive: true });
    const before = new Date().toISOString();
    writeFiles(folder, { 'inbox/otter/v1.zip': zip });
    utimesSync(join(folder, 'inbox/otter/v1.zip'), 0, 0);
    await once();
    await once({ 'inbox/otter/v2.zip': await entry(WRONG) });
    // A synced drive writes the first file again, which must not make it the final version.
    expect(await once({ 'inbox/otter/v1.zip': zip })).toEqual([]);
    const rows = await versions();
    expect(rows.map(({ status }) => status)).toEqual(['valid', 'final']);
    expect(rows[0].received >= before).toBe(true);
    expect(outbox()['receipt-001.txt']).toContain(`Receipt: ${rows[0].version}`);
    expect(outbox()).not.toHaveProperty(['waiting.txt']);
  });

  test('loose patches are one version, and a bad file gets its cause and stops nothing', async () => {
    const { folder, once, versions, outbox } = setUp();
    await once({
      'inbox/otter/patches/zebra.diff': RIGHT,
      'inbox/otter/entry.yaml': 'name: Otters\n',
      'inbox/heron/a\nb.tar.gz': 'x',
      'inbox/heron/near.zip': await zipOf({ 'patches/zebro/1.txt': RIGHT }),
      'inbox/heron/long.zip': await zipOf({ [`patches/zebra/${'x'.repeat(300)}.diff`]: RIGHT }),
      'inbox/heron/rebuttal.zip': await zipOf({ 'zebra/a.in': '1' }),
      'inbox/heron/yaml/entry.yaml': 'trakcs: [repair]\n',
      'inbox/heron/yaml/patches/zebra.diff': RIGHT,
    });
    expect((await versions()).map(({ team, status }) => `${team} ${status}`).sort()).toEqual([
      'heron invalid',
      'otter final',
    ]);
    const said = Object.values(outbox('heron')).join('');
    for (const cause of [
      '"a\ufffdb.tar.gz"',
      'not a zip, a folder or a diff',
      'no patch for any case',
      'too long',
      'has no entry',
      'Unknown key',
    ])
      expect(said).toContain(cause);
    expect(said).not.toMatch(new RegExp(`otter|${folder}`));
  });

  test('no answer tells a hidden case from a case that does not exist', async () => {
    // It does not apply, so no measured time reaches the site.
    const diff = diffOf('absent.sh', 'a\n', 'b\n');
    const zipped = (...paths: string[]) => zipOf(Object.fromEntries(paths.map((path) => [path, diff])));
    const uploads = {
      'a/appeal.yaml': 'case: zebra\nreason: A guess.\n',
      'a/0.zip': await zipped('patches/zebra/1.diff'),
      'a/1.zip': await zipped('zebra.diff'),
      'a/2.zip': await zipped('zebrb.diff'),
      'a/3.zip': await zipped('zebra/1.diff'),
      'a/4.zip': await zipped('patches/zebra'),
      'a/5.zip': await zipped('x/zebra/1.diff', 'y/zebra/1.diff'),
      'a/6.zip': await zipped('x/zebra/1.diff', 'x/double/1.diff', 'y/note'),
      'a/7.zip': await zipped('zebra/1.diff', 'old/double/1.diff'),
      'a/8.zip': await zipped('patches/zebra/2.diff'),
      'a/rebuttal.zip': await zipped('zebra/a.in', 'double/a.in'),
      'b/double/1.diff': RIGHT,
      'b/v1/entry.yaml': `tracks: ['Did you mean "zebra"?']\n`,
      'b/v1/patches/zebra.diff': RIGHT,
      'b/zebra/1.diff': RIGHT,
      'c/1.zip': await zipped('patches/double.diff'),
      'c/2.zip': await zipped('patches/double.diff', 'patches/zebra.diff'),
    };
    const play = async (hidden: string) => {
      const tracks = ['repair', 'other'].map((id) => ({ id, scoring: 'patch-quality' }));
      const { competition, folder, once } = setUp(rulesFile({}, {}, { tracks, cadence: { submissions_per_day: 3 } }), {
        ...DOUBLE.files(),
        ...DOUBLE.files(hidden, { set: 'hidden', track: 'other' }),
      });
      const shared = () => {
        const all = ['outbox/a', 'outbox/b', 'outbox/c', 'site'].map((path) => filesIn(folder, path));
        return JSON.parse(JSON.stringify(all).replace(/\d{4}-\d\d-\d\d[T ][\d:.]+/g, 'TIME'));
      };
      const inOrder = Object.entries(uploads).toSorted(([a], [b]) => a.localeCompare(b));
      await once(Object.fromEntries(inOrder.map(([path, content]) => [`inbox/${path}`, content])));
      const before = shared();
      await freeze(competition, { runner: 'host', who: 'organizer' });
      await once();
      return { told: [before, shared()], entries: (await competition.roster()).entries };
    };
    const [guessed, missed] = [await play('zebra'), await play('yak')];
    expect(guessed.told).toEqual(missed.told);
    const [a, b] = guessed.told[0];
    expect(a['receipt-001.txt']).toContain('It uses 1 name that no public case has');
    expect(Object.values(a).join()).toContain('has had its 3 submissions');
    expect(b['refused-001.txt']).toContain("One case's folder is not a version");
    // The patches for the hidden case still count.
    expect(
      guessed.entries.map(({ tracks, submission }) => [tracks, submission.cases.map((each) => each.case)]),
    ).toEqual(
      Array(2).fill([
        ['repair', 'other'],
        ['double', 'zebra'],
      ]),
    );
  });

  test("a hidden case's patches count from another folder than the public cases'", async () => {
    const { competition } = setUp({ ...DOUBLE.files(), ...DOUBLE.files('zebra', { set: 'hidden' }) });
    const path = scratchFolder({ 'public/double/1.diff': RIGHT, 'hidden/zebra/1.diff': RIGHT });
    await addVersion(competition, { team: 'otter', path, knownCases: new Set(['double']) });
    const [{ submission }] = (await competition.refresh()).entries;
    expect(submission.cases.map((each) => each.case)).toEqual(['double', 'zebra']);
  });

  test('the receipt names a folder whose cases lie too deep to be judged', async () => {
    const { once, outbox } = setUp({}, { ...DOUBLE.files('zebra', { set: 'hidden' }), ...DOUBLE.files() });
    await once({ 'inbox/otter/v1.zip': await zipOf({ 'double/1.diff': RIGHT, 'hidden/zebra/1.diff': RIGHT }) });
    expect(outbox()['receipt-001.txt']).toContain('"hidden" holds folders. If those are cases, they are not judged.');
  });

  test('a damaged record of a delivery is named', () => {
    const deliveries = new Deliveries(scratchFolder({ 'deliveries/otter/1/delivery.json': '{"mail' }));
    expect(() => deliveries.waiting()).toThrow('The record of a delivery is damaged.');
  });

  test('a hidden case stays unknown while its case.yaml cannot be read', async () => {
    const { once, outbox } = setUp({
      ...teamFiles('zebra', { otter: RIGHT }),
      'cases/zebra/case.yaml': 'set: hiden\n',
    });
    await once({ 'inbox/otter/appeal.yaml': 'case: zebra\nreason: A guess.\n' });
    expect(outbox()['refused-001.txt']).toContain('no case "zebra" to contest');
  });

  test('an appeal that came in time holds the ranking until it is taken in, though the window has closed', async () => {
    const { competition, once } = setUp(teamFiles('zebra', { otter: RIGHT }));
    const unreadable = { 'competition.yaml': 'nmae: [', 'inbox/otter/appeal.yaml': 'case: none\nreason: Look.\n' };
    await expect(once(unreadable)).rejects.toThrow('competition.yaml');
    const receivedMs = Date.parse(competition.store.deliveries.all()[0].received);
    const codes = async () => new Set((await competition.snapshot()).caveats.map(({ code }) => code));
    const closeAt = async (ms: number) => {
      writeFiles(competition.folder, rulesFile({}, {}, { cadence: { appeals_until: new Date(ms).toISOString() } }));
      await competition.refresh();
    };
    await closeAt(receivedMs - 1);
    expect(await codes()).toEqual(new Set());
    await closeAt(receivedMs);
    expect(await codes()).toEqual(new Set(['open-appeal']));
    // A refusal changes no stored fact, and must still be noticed.
    const { deliveries } = competition.store;
    deliveries.update({ ...deliveries.all()[0], answer: { isTaken: false, lines: [] } });
    expect(await codes()).toEqual(new Set());
  });

  test('no link is followed, in the inbox or in the outbox', async () => {
    const { folder, once, versions, outbox } = setUp({
      'inbox/otter/v1.zip': await entry(),
      'inbox/heron/v/entry.yaml': '',
    });
    const [at, elsewhere] = [(path: string) => join(folder, path), scratchFolder({ kept: 'as it was' })];
    symlinkSync(at('inbox/otter/v1.zip'), at('inbox/heron/stolen.zip'));
    symlinkSync(at('cases'), at('inbox/heron/v/patches'));
    linkSync(at('cases/zebra/reference.diff'), at('inbox/heron/zebra.diff'));
    execFileSync('mkfifo', [at('inbox/heron/pipe.zip')]);
    symlinkSync(at('inbox/otter'), at('inbox/lynx'));
    mkdirSync(at('outbox/otter/feedback.txt'), { recursive: true });
    symlinkSync(join(elsewhere, 'kept'), at('outbox/otter/feedback.html'));
    writeFiles(folder, {
      'inbox/stoat/bad.zip': 'x',
      'inbox/Twin/v.zip': await entry(),
      'inbox/twin/v.zip': await entry(),
    });
    symlinkSync(elsewhere, at('outbox/stoat'));

    const troubles = (await once()).filter(({ kind }) => kind === 'trouble').map(({ text }) => text.split(/:? /)[0]);
    expect(troubles.sort()).toEqual(['inbox/Twin', 'inbox/lynx', 'outbox/otter/feedback.txt', 'outbox/stoat']);
    expect((await versions()).map(({ team }) => team)).toEqual(['otter']);
    expect(
      Object.values(outbox('heron'))
        .map((text) => /is a (link|pipe)/.exec(text)[1])
        .sort(),
    ).toEqual(['link', 'link', 'link', 'pipe']);
    expect(outbox()['feedback.html']).toContain('Feedback for otter');
    expect(filesIn(elsewhere, '')).toEqual({ kept: 'as it was' });
  });

  test.runIf(process.platform === 'linux')('a folder that becomes a link in mid-walk still leads to itself', () => {
    const root = scratchFolder({ 'own/mine': '', 'other/secret': '' });
    const names = inFolder(join(root, 'own'), (held) => {
      renameSync(join(root, 'own'), join(root, 'moved'));
      symlinkSync(join(root, 'other'), join(root, 'own'));
      return readdirSync(held);
    });
    expect(names).toEqual(['mine']);
  });

  test('a version that is stored but not answered is not taken twice, and holds the freeze up', async () => {
    const { competition, once, versions, outbox } = setUp(rulesFile({}, {}, { cadence: { submissions_per_day: 2 } }));
    const failing = vi.spyOn(Deliveries.prototype, 'update').mockImplementationOnce(() => {
      throw new Error('The disk is full.');
    });
    const events = await once({ 'inbox/otter/v1.zip': await entry(), 'inbox/otter/v2.zip': await entry(WRONG) });
    failing.mockRestore();
    expect(events.map(({ kind }) => kind)).toEqual(['trouble', 'taken']);
    await expect(freeze(competition, { runner: 'host', who: 'organizer' })).rejects.toThrow('is not taken in yet');
    await once();
    expect((await versions()).map(({ status }) => status)).toEqual(['valid', 'final']);
    expect(Object.keys(outbox())).toEqual(['feedback.html', 'feedback.txt', 'receipt-001.txt', 'receipt-002.txt']);
  });

  test('while the rules cannot be read, an upload waits and keeps its time', async () => {
    const { competition, once, versions, outbox } = setUp();
    await expect(once({ 'competition.yaml': 'nmae: [', 'inbox/otter/v1.zip': await entry() })).rejects.toThrow(
      'competition.yaml',
    );
    expect(outbox()).toEqual({});
    const [{ received }] = competition.store.deliveries.all();
    await once(rulesFile({}, {}, { cadence: { deadline: received } }));
    expect(await versions()).toMatchObject([{ received, status: 'final' }]);
  });

  test('only one process watches, and the site follows the visibility of scores', async () => {
    const { competition, folder, once } = setUp(teamFiles('zebra', { otter: RIGHT }));
    const stop = new AbortController();
    const watching = watch(competition, { runner: 'host', signal: stop.signal, onEvent: () => undefined });
    await expect(once()).rejects.toThrow('Another Patchcourt is watching');
    stop.abort();
    await watching;
    await once();
    expect(Object.keys(filesIn(folder, 'site'))).toEqual(['index.html', 'leaderboard.json']);
    await once(rulesFile({}, {}, { cadence: { deadline: '2999-01-01T00:00:00Z', score_visibility: 'own' } }));
    expect(filesIn(folder, 'site')).toEqual({ 'index.html': expect.not.stringContaining('otter') });
  });
});

describe('validation', () => {
  test("the bundled competition no longer falls back to the host runner once it holds a team's version", async () => {
    const [path, { content }] = [...(await readDemo())].find(([name]) => name.endsWith('/case.yaml'));
    const folder = scratchFolder({ [path]: content });
    expect(await isBundledDemo(folder)).toBe(true);
    writeFiles(folder, { 'submissions/otter/1/patches/median.diff': RIGHT });
    expect(await isBundledDemo(folder)).toBe(false);
  });

  test('a version that fails the smoke test gets no full run, and every version keeps its score', async () => {
    const cases = { ...DOUBLE.files('one'), ...DOUBLE.files('two') };
    const { competition, folder, once, outbox } = setUp(rulesFile({}, { smoke_cases: ['one', 'none'] }), cases);
    const version = (name: string, one: string, two: string) => ({
      [`inbox/otter/${name}/one.diff`]: one,
      [`inbox/otter/${name}/two.diff`]: two,
    });
    const scores = async () => (await listScoredVersions(competition)).map(({ scores: [{ text }] }) => text);
    const events = await once(version('v1', diffOf('absent.sh', 'a\n', 'b\n'), RIGHT));
    expect(events.filter(({ kind }) => kind === 'trouble')).toMatchObject([
      { text: expect.stringContaining('"none"') },
    ]);
    expect(outbox()['feedback.txt']).toMatch(/failed the smoke test of repair, on one[^]*one: judged[^]*absent.sh/);
    expect((await competition.snapshot()).results).toEqual([]);

    await once({ ...version('v2', RIGHT, WRONG), ...version('v3', RIGHT, RIGHT) });
    expect(await scores()).toEqual(['failed the smoke test', '2', '8']);
    expect(outbox()['feedback.txt']).toContain('Since version 2\n  two: incorrect -> high-quality\n');
    expect(competition.store.attempts.reruns()).toEqual([]);
    writeFiles(folder, { 'cases/two/source/note': '' });
    await competition.refresh();
    expect(await scores()).toEqual(['failed the smoke test', '2', '8']);
  });

  test('feedback names the rebuttal test that came through the inbox, without its author', async () => {
    const patches = teamFiles('double', { otter: DOUBLE.fix('echo $((${n#-} * 2))'), heron: RIGHT });
    const { competition, folder, once, outbox } = setUp(patches, {
      ...DOUBLE.files(),
      ...DOUBLE.files('zebra', { set: 'hidden' }),
      'entries/heron/entry.yaml': 'members: [Ada Byron]\n',
    });
    const tests = { 'double/heron-byron.in': '-3\n', 'zebra/a.in': '1\n', 'zebro/a.in': '1\n' };
    await once({ 'inbox/heron/rebuttal.zip': await zipOf(tests) });
    expect(outbox('heron')['receipt-001.txt'].match(/in no folder that is named after a case/g)).toHaveLength(2);
    expect(readdirSync(join(folder, 'rebuttals/heron'))).toEqual(['double']);
    await checkRebuttals(competition, { runner: 'host' });
    competition.decide(decisionsOnTests(await readBoard(competition), 'accept', ['heron/double/heron-byron']), BY);
    await once();
    expect(outbox()['feedback.txt']).toContain('1.diff: correct\n      fails the accepted rebuttal test [team]-[team]');
    expect(Object.values(outbox()).join()).not.toContain('heron');
  });
});

test('feedback tells of an error, a finding, a crash, a version not yet run and a disqualification', async () => {
  const fail = 'if grep -q bad double.sh; then echo start; echo "a.c:1:2: error: <b>bad</b>"; exit 1; fi';
  const { competition } = setUp(
    {
      ...teamFiles('double', {
        'night-owls': DOUBLE.fix('echo $((n + n)) # night-owls'),
        heron: DOUBLE.fix('<script>bad'),
      }),
      ...agentTeams({ lynx: 'print("last words"); raise SystemExit(3)' }),
    },
    DOUBLE.files('double', { build: `${fail}; sh -n double.sh` }),
  );
  await competition.runs.start({ runner: 'host' });
  const told = async (team: string) => {
    const feedback = await makeFeedback(competition, team);
    return { feedback, text: feedbackText(feedback), page: feedbackPage(feedback) };
  };

  const heron = await told('heron');
  expect(heron.feedback.public.cases[0].patches[0].first_error).toMatchObject({ line: 2, before: ['start'] });
  expect(heron.page).toMatch(/class="error">a.c:1:2: error: &#60;b&#62;[^]*class="added">\+&#60;script/);
  expect(heron.page).not.toMatch(/<script|<b>bad|src=|href=/);
  const [owls, lynx] = [await told('night-owls'), await told('lynx')];
  for (const said of [owls.text, owls.page])
    expect(said).toMatch(/\(under review\)[^]*asks about team-name at double.sh:2/);
  for (const said of [lynx.text, lynx.page]) expect(said).toMatch(/agent-failure[^]*status 3[^]*last words/);

  await addVersion(competition, { team: 'heron', path: scratchFolder({ 'double.diff': RIGHT }) });
  const unjudged = await told('heron');
  expect(unjudged.feedback.public).toMatchObject({ pending: ['double'], tracks: [{ score: null, rank: null }] });
  for (const said of [unjudged.text, unjudged.page]) expect(said).toContain('has not been judged on 1 public case');
  expect(unjudged.text).not.toMatch(/invalid|-4/);

  competition.decide([{ kind: 'disqualify', team: 'lynx' }], { who: 'organizer', why: 'It copied heron.' });
  const disqualified = await told('lynx');
  for (const said of [disqualified.text, disqualified.page]) expect(said).toContain('The team is disqualified');
  expect(JSON.stringify(disqualified)).not.toContain('heron');
});
