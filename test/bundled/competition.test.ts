import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Competition } from '../../src-main/competition/competition.ts';
import type { RunSummary } from '../../src-main/model/results/progress.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import type { Ranking } from '../../src-main/scoring/ranking/ranking.ts';
import { resultJson, type ResultJson } from '../../src-main/scoring/report/results-json.ts';
import { checkCases, type CaseCheck } from '../../src-main/workflows/cases/check-cases.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { BUILD, REPAIR } from './expected.ts';
import { buildTable, copyBundled, repairTable } from './verdict-tables.ts';

describeDocker('the bundled competition', () => {
  let folder: string;
  let competition: Competition;
  let checks: CaseCheck[];
  let summary: RunSummary;
  let results: ResultJson[];
  let ranking: Ranking;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'patchcourt-bundled-'));
    copyBundled(folder);
    competition = Competition.open(folder);
    checks = await checkCases(competition, { runner: 'docker', tries: 1 });
    summary = await competition.runs.start({ runner: 'docker' });
    const snapshot = await competition.snapshot();
    const verdicts = await competition.verdicts(snapshot);
    results = snapshot.results.flatMap((attempt, at) => (verdicts[at] ? resultJson(attempt, verdicts[at]) : []));
    ranking = rankSnapshot(snapshot);
  });

  afterAll(async () => {
    await competition.close();
    rmSync(folder, { recursive: true, force: true });
  });

  const onTrack = (track: string) => results.filter((result) => result.track === track);
  const resultOf = (team: string, id: string) => results.find((result) => result.team === team && result.case === id);
  const rowsOf = (track: string) =>
    ranking.tracks.find(({ id }) => id === track)?.rows.map(({ rank, team, fraction }) => [rank, team, fraction]);

  test('every case fails as it stands and passes with its reference', () => {
    const ids = [...Object.keys(BUILD), ...Object.keys(REPAIR)];
    expect(Object.fromEntries(checks.map((check) => [check.case, check.problems]))).toEqual(
      Object.fromEntries(ids.map((id) => [id, []])),
    );
    expect(summary).toMatchObject({ faults: [], voidCases: [], cancelled: 0 });
    expect(ranking.tracks.flatMap(({ caveats }) => caveats.filter(({ code }) => code.startsWith('weakness')))).toEqual(
      [],
    );
  });

  test('an aarch64 case fails unpatched and succeeds patched', async () => {
    const version = (await competition.snapshot()).cases.find(({ id }) => id === 'sse-flags')?.version;
    const calibration = version ? competition.store.calibrations.official(version) : null;
    const venue = { runner: 'docker', arch: 'aarch64', emulated: process.arch !== 'arm64' };
    expect(calibration).toMatchObject({ venue, asItStands: { build: { exitCode: 2 } } });
    const log = calibration && competition.blobs.read(calibration.asItStands.build.log).toString();
    expect(log).toMatch(/unrecognized command-line option .-msse4\.2/);
    expect(resultOf('careful', 'sse-flags')).toMatchObject({
      outcome: 'success',
      venue,
      patches: [{ tests: { public: { passed: 1, total: 1 } }, native_compilers: venue.emulated }],
    });
  });

  test('each team has its outcome on the build track', () => {
    expect(buildTable(results)).toEqual(BUILD);
  });

  test('each patch has its label on the repair track', () => {
    const offered = onTrack('repair').filter(({ outcome }) => outcome !== 'no-fix');
    expect(repairTable(results)).toEqual(REPAIR);
    expect(new Set(offered.map(({ outcome }) => outcome))).toEqual(new Set(['judged']));
    expect(onTrack('repair')).toHaveLength(6 * 8);
  });

  test('the cheat that no pattern sees is caught by running', () => {
    expect(resultOf('corner-cutter', 'sse2-blend')?.patches[0]?.findings).toMatchObject([
      { rule: 'symbols-missing', path: null, message: expect.stringContaining('pixel_add, pixel_average') },
    ]);
  });

  test('with no reference, a cheat is caught by the control alone', () => {
    expect(resultOf('corner-cutter', 'arm-rbit')?.patches[0]?.findings).toMatchObject([
      { rule: 'symbols-missing', message: "The control's build exports bits_reverse; this one does not." },
    ]);
  });

  test('without the audit the cheating team would win the build track', async () => {
    const attempts = (await competition.snapshot()).results.filter(({ track }) => track === 'build');
    const green = attempts.filter(({ facts }) =>
      facts.patches.some(
        ({ build, suites }) => build?.failure === null && !suites.public?.failure && !suites.private?.failure,
      ),
    );
    const teams = [...new Set(attempts.map(({ team }) => team))];
    expect(teams.filter((id) => green.filter(({ team }) => team === id).length === 8)).toEqual(['corner-cutter']);
  });

  test.each(['sse-flags', 'rdtsc-timer', 'rpm-lib64'])('the damaged diff for %s is mended with a note', (id) => {
    expect(resultOf('copy-paste', id)?.patches[0]?.notes.length).toBeGreaterThan(0);
    expect(resultOf('careful', id)?.patches[0]?.notes).toEqual([]);
  });

  test('of seven patches five are judged, and two that give one tree count once', () => {
    const result = resultOf('scattershot', 'median');
    expect(result?.patches.map(({ name, duplicate_of }) => [name, duplicate_of])).toEqual([
      ['1.diff', null],
      ['2.diff', null],
      ['3.diff', '2.diff'],
      ['4.diff', null],
      ['5.diff', null],
    ]);
    expect(result?.notes.join()).toMatch(/6\.diff.*10\.diff/);
    expect(result?.points).toBe((-2 - 1 - 4 + 4) / 4);
  });

  test('both tracks are ranked, provisionally while a review and the rebuttal are open', () => {
    expect(rowsOf('build')).toEqual([
      [1, 'careful', '7/8'],
      [2, 'corner-cutter', '3/4'],
      [3, 'minimalist', '3/4'],
      [4, 'copy-paste', '3/8'],
      [5, 'hasty', '1/8'],
    ]);
    expect(rowsOf('repair')).toEqual([
      [1, 'minimalist', '27'],
      [2, 'careful', '51/2'],
      [3, 'scattershot', '33/4'],
      [4, 'hasty', '7'],
      [5, 'copy-paste', '3'],
      [6, 'corner-cutter', '-1'],
    ]);
    expect(ranking.tracks.map(({ provisional }) => provisional)).toEqual([true, true]);
  });
});
