import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { addVersion } from '../../../src-main/workflows/entries/intake.ts';
import { freeze } from '../../../src-main/workflows/final/freeze.ts';
import { agentFiles, agentLog } from '../../agent/support.ts';
import { importBusybox } from '../../support/engines/busybox.ts';
import { competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { PYTHON } from '../../support/engines/images.ts';
import { lacksProgram } from '../../support/engines/rig.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

const RIGHT = DOUBLE.fix('echo $((n + n))');
const trackOf = async (competition) => rankSnapshot(await competition.snapshot()).tracks[0];

test('a rerun that ends otherwise is in the journal, and after a freeze only a decision replaces a verdict', async () => {
  const lucky = join(scratchFolder(), 'lucky');
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...teamFiles('double', { a: DOUBLE.fix(`[ -e ${lucky} ] && echo $((n + n))`), b: RIGHT }),
  });
  const run = (more = {}) => competition.runs.start({ runner: 'host', ...more });
  const counting = () => competition.store.attempts.selectedFor('a', 'double').id;
  await run();
  const from = counting();
  writeFiles('/', { [lucky]: '' });
  await run({ rerun: true });
  expect(competition.store.journal.all()).toMatchObject([
    { decision: { kind: 'rejudge', swaps: [{ from, to: counting() }] } },
  ]);

  await freeze(competition, { runner: 'host', who: 'organizer' });
  await expect(run({ rerun: true })).rejects.toThrow('would replace 2 verdicts');
  expect(await run({ rerun: true, purpose: 'staged' })).toMatchObject({ judged: 2 });
});

describeDocker('a verdict and its image', () => {
  const lacksBusybox = lacksProgram('busybox', 'BusyBox images');
  /** A tag, and the way to make it mean another image. */
  function movingTag() {
    const [named, other] = [importBusybox(), importBusybox({ changes: ['LABEL other=yes'] })];
    const docker = (...args) => execFileSync('docker', args, { encoding: 'utf8' }).trim();
    const [id, tag] = [docker('inspect', '--format', '{{.Id}}', named.tag), `${named.tag}-moving`];
    docker('tag', named.tag, tag);
    onTestFinished(() => (docker('rmi', tag), named.remove(), other.remove()));
    return { tag, id, move: () => docker('tag', other.tag, tag) };
  }

  test.skipIf(lacksBusybox)('teams that faced different images are not final, and a frozen runner stays', async () => {
    const { tag, move } = movingTag();
    const competition = competitionOf({
      ...DOUBLE.files('double', { track: 'build', image: tag }),
      ...teamFiles('double', { a: RIGHT, b: RIGHT }),
    });
    const caveatsAfter = async (request) => {
      await competition.runs.start({ runner: 'docker', ...request });
      return (await trackOf(competition)).caveats.map(({ code }) => code);
    };
    expect(await caveatsAfter({})).toEqual([]);
    move();
    expect(await caveatsAfter({ teams: ['a'] })).toEqual(['stale']);
    expect(await caveatsAfter({})).toEqual([]);
    await freeze(competition, { runner: 'docker', who: 'organizer' });
    await expect(competition.runs.start({ runner: 'host' })).rejects.toThrow('would replace 2 verdicts');
  });

  test('a check on the host does not void a case that is broken in its image', async () => {
    const onHost = join(scratchFolder({ here: '' }), 'here');
    const competition = competitionOf({
      ...DOUBLE.files('double', {
        track: 'build',
        packages: PYTHON,
        run: `if [ -e ${onHost} ]; then read n; echo $((n * 2)); else sh double.sh; fi`,
      }),
      ...teamFiles('double', { a: RIGHT }),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await checkCases(competition, { runner: 'host', tries: 1 })).toMatchObject([{ ok: false }]);
    expect((await trackOf(competition)).rows).toMatchObject([{ team: 'a', score: 1 }]);
  });

  test.skipIf(lacksBusybox)("an agent's image is pinned as its version arrives", async () => {
    const { tag, id, move } = movingTag();
    const competition = competitionOf(DOUBLE.files('double', { track: 'build', packages: PYTHON }));
    const path = scratchFolder(agentFiles('', { runtime: { type: 'image', image: tag }, entrypoint: ['false'] }));
    expect(await addVersion(competition, { team: 'a', path })).toMatchObject({
      status: 'final',
      image: { name: tag, id },
    });
    move();
    await expect(addVersion(competition, { team: 'a', path })).rejects.toThrow('was another image');
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({ a: 'agent-failure crash' });
    expect(agentLog(competition, 'a')).toContain(id);
  });
});
