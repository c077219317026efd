import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import { rankSnapshot } from '../../../src-main/scoring/rank.ts';
import { patchcourt } from '../../support/cli.ts';
import { snapshotOf } from '../../support/snapshots.ts';
import { range, timed, type Figure, type Row } from '../row.ts';
import { inTurns, loadJudged, serveMeasured, spell, withinTwice } from '../support/scale.ts';

const SIZES = [
  { teams: 10, cases: 100 },
  { teams: 100, cases: 1000 },
];
const WORK = '100,000 results against 1,000';
const FILTERS = ['', 'status=solved', 'team=team-7', 'text=timeout', 'track=repair&audit=pass', 'text=case-1'];
// What the two views first ask for.
const VIEWS = { list: 'from=0&to=200', matrix: 'top=0&bottom=60&left=0&right=20' };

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

  const checked = await inTurns(folders, 1, (each) => secondsToOpen(each, 'checked'));
  const figures = [
    withinTwice(
      `${WORK}: opening on the last summary`,
      await inTurns(folders, 7, (each) => secondsToOpen(each, 'ask')),
    ),
    withinTwice(`${WORK}: opening, until the summary has been checked`, checked),
  ];

  const consoles = await Promise.all(folders.map(serveMeasured));
  const shown = await Promise.all(consoles.map(async (served) => (await served.checked('ranking/report')).report));
  for (const [view, stretch] of Object.entries(VIEWS)) {
    const seconds = await inTurns(consoles, 51, async ({ ask }) => {
      const all = await timed(async () => {
        for (const filter of FILTERS) await ask(`results/${view}?${stretch}&${filter}`);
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
