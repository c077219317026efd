import { deepStrictEqual } from 'node:assert';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { patchcourt } from '../../support/cli.ts';
import { RESULT_VIEWS } from '../../support/competitions/result-views.ts';
import { snapshotOf } from '../../support/competitions/snapshots.ts';
import { range, timed, type Figure, type Row } from '../row.ts';
import { inTurns, loadJudged, serveMeasured, spell, withinTwice } from '../support/scale.ts';

const SIZES = [
  { teams: 10, cases: 100 },
  { teams: 100, cases: 1000 },
];
const WORK = '100,000 results against 1,000';
const FILTERS = ['', 'status=solved', 'team=team-7', 'text=timeout', 'track=repair&audit=pass', 'text=case-1'];

function nearLinear(work: string, [small, large]: number[]): Figure {
  const ratio = large / small / 100;
  const measured = `${spell(large)} against ${spell(small)}`;
  return {
    work,
    measured,
    reached: `${ratio.toFixed(2)} times linear`,
    target: 'within 1.2 times linear',
    met: ratio <= 1.2,
  };
}

function standings({ tracks }) {
  return tracks.map(({ rows }) => rows.map(({ team, rank, fraction }) => [team, rank, fraction]));
}

/** From starting the program to the Overview's figures: the first that are shown, or the first that have been checked. */
async function secondsToOpen(folder: string, answer: 'ask' | 'checked') {
  const { result: served, seconds } = await timed(async () => {
    const started = await serveMeasured(folder);
    await started[answer]('overview/summary');
    return started;
  });
  await served.stop();
  return seconds;
}

export const measure: Row = async ({ folder }) => {
  const { writeJudgedCompetition, playOf } = await loadJudged();
  const folders = SIZES.map(({ teams }) => join(folder, `${teams}-teams`));
  for (const [at, size] of SIZES.entries()) await writeJudgedCompetition(folders[at], size);

  // A file that is under two seconds old is not trusted by its stamp.
  await sleep(2100);

  const first = await inTurns(folders, 3, (each) => {
    rmSync(join(each, '.patchcourt/summary.cache'), { force: true });
    return secondsToOpen(each, 'checked');
  });
  const figures = [
    withinTwice(
      `${WORK}: opening on the last summary`,
      await inTurns(folders, 7, (each) => secondsToOpen(each, 'ask')),
    ),
    withinTwice(
      `${WORK}: opening with nothing changed, until the summary has been checked`,
      await inTurns(folders, 3, (each) => secondsToOpen(each, 'checked')),
    ),
    withinTwice(`${WORK}: the first opening, with no summary kept`, first),
  ];

  const consoles = await Promise.all(folders.map(serveMeasured));
  // This waits for the summary that is made anew behind the kept one, so that it is the one compared with `rank`.
  await Promise.all(consoles.map(({ ask }) => ask('results/pairs?case=case-1')));
  const shown = await Promise.all(consoles.map(async (served) => (await served.checked('ranking/report')).report));
  for (const [view, path] of Object.entries(RESULT_VIEWS)) {
    const seconds = await inTurns(consoles, 51, async ({ ask }) => {
      const all = await timed(async () => {
        for (const filter of FILTERS) await ask(`${path}&${filter}`);
      });
      return all.seconds / FILTERS.length;
    });
    figures.push(withinTwice(`${WORK}: filtering the ${view}`, seconds));
  }
  await Promise.all(consoles.map(({ stop }) => stop()));

  const commands = await inTurns([0, 1], 1, async (at) => {
    const { result, seconds } = await timed(() => patchcourt('rank', folders[at], '--json'));
    deepStrictEqual(standings(shown[at]), standings(result.json()));
    return seconds;
  });
  const snapshots = SIZES.map(({ teams, cases }) => {
    const plays = range(teams).map((team) => [`team-${team}`, range(cases).map((at) => playOf(`${team} ${at}`))]);
    return snapshotOf({ scoring: 'patch-quality' }, Object.fromEntries(plays));
  });
  // Both sides rank 100,000 results a turn, so that both pay for their garbage.
  const scoring = await inTurns(snapshots, 5, async (snapshot) => {
    const times = 100_000 / snapshot.results.length;
    return (await timed(async () => range(times).forEach(() => rankSnapshot(snapshot)))).seconds / times;
  });
  return [
    ...figures,
    nearLinear(`${WORK}: \`rank\`, whole`, commands),
    nearLinear(`${WORK}: the scoring alone`, scoring),
  ];
};
