import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeAtomically } from '../../src-main/lib/index.ts';
import { patchcourt, startPatchcourt } from '../support/cli.ts';
import { DOUBLE, rulesFile } from '../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';
import { zipOf } from '../support/files/zip.ts';
import { filesIn } from './support.ts';

const TEAMS = ['otter', 'heron', 'lynx'];
const HIDDEN = 'zebra';
const [RIGHT, SQUARES, WRONG] = ['echo $((n + n))', 'echo $((n * n))', 'echo 0'];
/** Each team's patches carry a word that no other team may see. */
const WORDS = { otter: 'amber', heron: 'birch', lynx: 'cedar' };

const rules = (deadline: string) =>
  rulesFile({}, { rebuttal: 'none' }, { cadence: { deadline, submissions_per_day: 3 } });

const until = (check: () => unknown) => vi.waitFor(check, { timeout: 240_000, interval: 100 });

test(
  'a season runs on the inbox, survives a kill, and tells each team only its own',
  { timeout: 900_000 },
  async () => {
    const gate = scratchFolder();
    // A patch that says "slow" holds its build until the test opens the gate.
    const wait = `touch ${gate}/reached; while [ -d ${gate} ] && [ ! -e ${gate}/open ]; do sleep 0.1; done`;
    const cup = scratchFolder({
      ...rules('2999-01-01T00:00:00Z'),
      ...DOUBLE.files('double', { build: `if grep -q slow double.sh; then ${wait}; fi; sh -n double.sh` }),
      ...DOUBLE.files(HIDDEN, { set: 'hidden' }),
    });
    const startWatching = () => {
      const started = startPatchcourt(['watch', cup, '--runner', 'host', '--settle', '0']);
      onTestFinished(() => (started.child.kill('SIGKILL'), started.ended));
      return started;
    };
    const succeed = async (...args: string[]) => {
      const ended = await patchcourt(...args);
      expect(ended, args.join(' ')).toMatchObject({ status: 0 });
      return ended;
    };
    const version = (team: string, open: string, hidden = open) =>
      zipOf({
        'patches/double/1.diff': DOUBLE.fix(`${open} # ${WORDS[team]}`),
        [`patches/${HIDDEN}/1.diff`]: DOUBLE.fix(`${hidden} # ${WORDS[team]} unseen`),
      });
    const outbox = (team: string) => filesIn(cup, `outbox/${team}`);
    const told = (team: string, file: string, text: string | RegExp) =>
      until(() => expect(outbox(team)[file]).toMatch(text));
    const expectNoLeak = (hiddenMayBeIn: RegExp) => {
      const secrets = new RegExp(`\\bfive\\b|unseen|n \\* 2|${cup}`);
      for (const team of TEAMS) {
        const others = TEAMS.filter((other) => other !== team).flatMap((other) => [other, WORDS[other]]);
        for (const [name, text] of Object.entries(outbox(team))) {
          expect(text, `${team}/${name}`).not.toMatch(new RegExp(`${others.join('|')}|${secrets.source}`));
          if (!hiddenMayBeIn.test(name)) expect(text, `${team}/${name}`).not.toContain(HIDDEN);
        }
      }
      const site = Object.values(filesIn(cup, 'site')).join();
      expect(site).not.toMatch(
        new RegExp(`${HIDDEN}|hidden[- ](set|\\d)|${Object.values(WORDS).join('|')}|${secrets.source}`),
      );
    };

    // Public validation. Otter mends its patch, and heron sends one version too many.
    const first = startWatching();
    writeFiles(cup, { 'inbox/otter/v1.zip': await version('otter', WRONG) });
    await told('otter', 'feedback.txt', 'repair: score -2');
    const lines = [WRONG, `${WRONG}0`, SQUARES, RIGHT];
    const zips = await Promise.all(lines.map((line) => version('heron', line)));
    writeFiles(cup, Object.fromEntries(zips.map((zip, at) => [`inbox/heron/v${at + 1}.zip`, zip])));
    await told('heron', 'refused-004.txt', /"v4.zip"[^]*has had its 3 submissions/);
    await told('heron', 'feedback.txt', 'repair: score -1');

    // The judge is killed in mid-build. An upload is half done, and another arrives while the judge is down.
    const whole = await version('lynx', RIGHT, WRONG);
    writeFiles(cup, { 'inbox/lynx/good.zip': whole.subarray(0, -40) });
    writeFiles(cup, { 'inbox/otter/v2.zip': await version('otter', `${RIGHT} # slow`, RIGHT) });
    await until(() => expect(existsSync(join(gate, 'reached'))).toBe(true));
    await told('otter', 'receipt-002.txt', 'final version');
    await told('lynx', 'waiting.txt', '"good.zip" is not whole yet');
    first.child.kill('SIGKILL');
    await first.ended;
    writeFiles(gate, { open: '' });
    writeFiles(cup, { 'inbox/lynx/broken.zip': 'This is no zip.' });
    const second = startWatching();
    await told('lynx', 'refused-001.txt', /"broken.zip"[^]*cannot be read as a zip/);
    writeFiles(cup, { 'inbox/lynx/good.zip': whole });
    await told('otter', 'feedback.html', /Since version 1[^]*incorrect[^]*▲ high-quality/);
    await told('lynx', 'feedback.txt', 'repair: score 4');
    expect(outbox('lynx')).not.toHaveProperty(['waiting.txt']);

    // The run has ended once it is logged, and a freeze is refused until then.
    await until(() => expect(second.output.stdout).toContain('lynx: judged'));
    writeAtomically(join(cup, 'competition.yaml'), rules(new Date(Date.now() - 1).toISOString())['competition.yaml']);
    writeFiles(cup, { 'inbox/lynx/better.zip': await version('lynx', RIGHT) });
    await told('lynx', 'receipt-003.txt', 'It is late');
    const versions = (await succeed('entry', 'list', cup, '--json')).json();
    expect(versions.map(({ team, status, scores }) => [team, status, scores[0]?.score])).toEqual([
      ['otter', 'valid', -2],
      ['heron', 'valid', -2],
      ['heron', 'valid', -2],
      ['heron', 'final', -1],
      ['otter', 'final', 4],
      ['lynx', 'final', 4],
      ['lynx', 'late', undefined],
    ]);

    // The final. The watcher goes on, and lets nothing of it out until the outcomes are released.
    await succeed('freeze', cup, '--runner', 'host');
    await succeed('run', cup, '--runner', 'host');
    writeFiles(cup, { 'inbox/lynx/appeal-early.yaml': 'case: zebro\nreason: A guess.\n' });
    await told('lynx', 'refused-004.txt', 'no case "zebro" to contest');
    expectNoLeak(/^$/);
    expect(outbox('otter')['feedback.txt']).toContain('Hidden set\n  Nothing is told yet.');
    await succeed('appeal', 'release', cup, '--reason', 'For the appeals.');
    await told('lynx', 'hidden-outcomes.txt', /zebra \(repair\): judged, -2 points\n {2}1.diff: incorrect/);

    writeFiles(cup, {
      'inbox/lynx/appeal-1.yaml': `case: ${HIDDEN}\nabout: case\nreason: Its input is not specified.\n`,
      'inbox/heron/appeal-1.yaml': 'case: double\nreason: Squaring doubles 2.\n',
    });
    await told('lynx', 'receipt-005.txt', 'It is appeal');
    await told('heron', 'receipt-005.txt', 'It is appeal');
    const idOf = (team: string) => /appeal-(\w+)\.txt/.exec(outbox(team)['receipt-005.txt'])[1];
    const report = async (...flags: string[]) => {
      await succeed('export', cup, '--format', 'report', '--out', join(gate, 'report.html'), ...flags);
      return readFileSync(join(gate, 'report.html'), 'utf8');
    };
    expect(await report()).toMatch(/Provisional: .*appeal/);
    await succeed('triage', 'void', cup, HIDDEN, '--by', 'first', '--reason', 'The input is not specified.');
    await succeed('appeal', 'decide', cup, idOf('lynx'), 'uphold', '--by', 'first', '--reason', 'Agreed.');
    await succeed(
      'appeal',
      'decide',
      cup,
      idOf('heron'),
      'dismiss',
      '--by',
      'second',
      '--reason',
      'Otter doubles all.',
    );
    await told('lynx', `appeal-${idOf('lynx')}.txt`, /upheld[^]*voided for all teams[^]*Agreed/);
    await told('heron', `appeal-${idOf('heron')}.txt`, /dismissed[^]*\[withheld\] doubles all/);
    const appeals = (await succeed('appeal', 'list', cup, '--json')).json();
    expect(appeals.map(({ team, state, answer }) => `${team} ${state} ${answer.who}`).sort()).toEqual([
      'heron dismissed second',
      'lynx upheld first',
    ]);
    const written = await report();
    const secrets = [HIDDEN, 'unseen', 'not specified', ...Object.values(WORDS)];
    expect(written).not.toMatch(new RegExp(`${secrets.join('|')}|Provisional: .*appeal`));
    expect(written).toMatch(/Report on the hidden set, edition 1[^]*Void case hidden-1[^]*cadence.submissions_per_day/);
    const ofPublicSet = await report('--set', 'public');
    expect(ofPublicSet).not.toMatch(new RegExp(secrets.join('|')));
    expect(ofPublicSet).toMatch(/Solved by several, but not all &#38; 1 /);
    expect(ofPublicSet).toMatch(/Over-fitting[^]*heron &#38; 0 &#38; 0 &#38; 1 &#38; 0 &#38; 0 /);

    second.child.kill('SIGTERM');
    expect(await second.ended).toMatchObject({ status: 0, stderr: expect.not.stringContaining('trouble') });
    expectNoLeak(/^(hidden-outcomes|appeal-\w+)\.txt$/);
    const [, repair] = JSON.parse(filesIn(cup, 'site')['leaderboard.json']).tracks;
    expect(Object.fromEntries(repair.rows.map(({ team, score }) => [team, score]))).toEqual({
      otter: 4,
      lynx: 4,
      heron: -1,
    });
  },
);
