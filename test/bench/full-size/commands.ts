import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Snapshot } from '../../../src-main/model/index.ts';
import { reportSnapshot } from '../../../src-main/scoring/index.ts';
import { writeFiles } from '../../support/files/write-files.ts';
import { timed, type Figure } from '../row.ts';
import { measureCommand } from '../support/patchcourt.ts';
import { inTurns, median, spell } from '../support/scale.ts';
import { patchNumber } from './files.ts';

/** The index trusts no file that is under two seconds old. */
const SETTLING_MS = 2100;

/** `rank`, and `run` with nothing to do. `snapshot` is what the generator read. */
export async function measureAgainstGit(folder: string, snapshot: Snapshot): Promise<Figure[]> {
  const git = (...args: string[]) =>
    execFileSync('git', [`--git-dir=${folder}.git`, `--work-tree=${folder}`, ...args], { cwd: folder }).toString();
  git('init', '-q');
  git('add', '-A');
  git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.org', '-c', 'gc.auto=0', 'commit', '-qm', 'All');
  const ranks = ({ tracks }) => tracks.map(({ rows }) => rows.map(({ team, rank, score }) => [team, rank, score]));
  const expected = ranks(reportSnapshot(snapshot));
  const sides = [
    async () => deepStrictEqual(git('status', '--porcelain'), ''),
    async () => void reportSnapshot({ ...snapshot }),
    async () => deepStrictEqual(ranks((await measureCommand(['rank', folder])).answer), expected),
    async () => deepStrictEqual((await measureCommand(['run', folder, '--runner', 'host'])).answer.judged, 0),
  ];
  // This fills the index of the built program.
  await sides[2]();
  await sleep(SETTLING_MS);
  const [status, scoring, ...commands] = await inTurns(sides, 3, async (side) => (await timed(side)).seconds);
  return ['`rank`', '`run` with nothing changed'].map((name, at) => ({
    work: `${name}, with ${snapshot.results.length.toLocaleString('en')} results`,
    measured: `${spell(commands[at])}; \`git status\` ${spell(status)}, the scoring ${spell(scoring)}`,
    reached: `${((commands[at] - scoring) / status).toFixed(1)} times \`git status\`, plus the scoring`,
    target: 'within 3 times, plus the scoring',
    met: commands[at] <= 3 * status + scoring,
  }));
}

const COMMANDS = {
  '`try` on one case': {
    args: (folder: string, patch: string) => ['try', folder, '--case', 'case-3', '--patch', patch, '--runner', 'host'],
    verdict: (answer) => answer.patches[0].label,
    expected: 'high-quality',
  },
  '`entry add`': {
    // Another team in each turn, so that the version before is always one with a patch for every case.
    args: (folder: string, patch: string, turn: number) => ['entry', 'add', folder, `team-${turn}`, patch],
    verdict: (answer) => answer.status,
    expected: 'final',
  },
};

/** Each turn brings a new patch that is right, so that nothing is reused. */
export async function measureAgainstSmall(folders: [small: string, large: string], work: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, { args, verdict, expected }] of Object.entries(COMMANDS)) {
    const peaks = folders.map((): number[] => []);
    const seconds = await inTurns([0, 1], 5, async (side) => {
      const sent = `${folders[side]}-sent`;
      const turn = 1 + peaks[side].length;
      writeFiles(sent, { 'case-3.diff': patchNumber(35 * turn) });
      const measured = await measureCommand(args(folders[side], join(sent, 'case-3.diff'), turn));
      deepStrictEqual(verdict(measured.answer), expected);
      peaks[side].push(measured.peakBytes / 2 ** 20);
      return measured.seconds;
    });
    const mib = peaks.map(median);
    const [small, large] = [0, 1].map((side) => `${spell(seconds[side])} and ${Math.round(mib[side])} MiB`);
    const [time, memory] = [seconds[1] / seconds[0], mib[1] / mib[0]];
    figures.push({
      work: `${name}: ${work}`,
      measured: `${large} against ${small}`,
      reached: `${time.toFixed(2)} times the time, ${memory.toFixed(2)} times the memory`,
      target: 'within 1.5 times',
      met: time <= 1.5 && memory <= 1.5,
    });
  }
  return figures;
}
