import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src-main/competition/index.ts';
import { keyOfError } from '../../../src-main/formats/log/index.ts';
import { groupFailures, planVoid } from '../../../src-main/workflows/triage/index.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  DOUBLE,
  openCompetition,
  teamFiles,
} from '../../support/competitions/competitions.ts';
import { writeFiles } from '../../support/files/scratch.ts';

const SIGNED = { who: 'Organizer', why: 'The image lacks a header.' };
const NO_HEADER = 'fatal error: zlib.h: No such file or directory';
const UNDECLARED = "error: 'width' undeclared";

const failing = (line: string, comment = '') => `# ${comment}\necho "${line}"\nexit 1\n`;

function caseWith(id: string, before: string, scripts: Record<string, string>) {
  const diffs = Object.entries(scripts).map(([team, script]) => [team, diffOf('make.sh', before, script)]);
  return {
    ...caseFiles(
      id,
      { track: 'build', image: 'any', build: 'sh make.sh', artifacts: ['out'] },
      { 'source/make.sh': before },
    ),
    ...teamFiles(id, Object.fromEntries(diffs)),
  };
}

test('an error has one key wherever it stands, and another error has another', () => {
  expect(keyOfError(`/tmp/a/x.c:3:1: ${UNDECLARED}`)).toBe(keyOfError(`src/y.c:90:7: ${UNDECLARED}`));
  const others = [`x.c:3:1: ${UNDECLARED}`, "x.c:3:1: error: 'height' undeclared", '???', '!!!'];
  const vague = ["x.c:3:1: error: expected ';'", "y.c:3:1: error: expected ';'"];
  expect(new Set([...others, ...vague].map(keyOfError)).size).toBe(6);
});

test('failed builds are grouped across teams and cases, and the cases of every team are voided together', async () => {
  const competition = competitionOf({
    ...caseWith('one', failing(`one.c:1:1: ${NO_HEADER}`), {
      ada: failing(`one.c:2:1: ${NO_HEADER}`, 'ada'),
      bob: failing(`one.c:5:1: ${NO_HEADER}`, 'bob'),
    }),
    ...caseWith('three', failing(`three.c:1:1: ${UNDECLARED}`), {
      ada: 'echo made > out\n',
      bob: failing(`three.c:4:1: ${UNDECLARED}`, 'bob'),
    }),
    ...caseWith('two', failing(`two.c:1:1: ${UNDECLARED}`), {
      ada: failing(`lib/two.c:7:1: ${NO_HEADER}`, 'ada'),
      bob: failing(`two.c:8:1: ${NO_HEADER}`, 'bob'),
    }),
  });
  const grouped = async (view = competition) =>
    (await groupFailures(view, { patienceMs: Infinity })).groups.map(({ builds, casesOfEveryTeam }) => [
      builds.map((build) => `${build.team} ${build.case} ${build.likeness}`).sort(),
      casesOfEveryTeam.toSorted(),
    ]);
  const header = ['ada one same', 'ada two different', 'bob one same', 'bob two different'];

  await competition.runs.start({ runner: 'host' });
  const first = await groupFailures(competition, { patienceMs: 0 });
  expect([first.groups.length, first.unread]).toEqual([1, 4]);
  expect(await grouped()).toEqual([
    [header, ['one', 'two']],
    [['bob three same'], []],
  ]);
  expect(await groupFailures(competition, { track: 'repair', patienceMs: 0 })).toEqual({ groups: [], unread: 0 });

  // A team that is still to be judged may yet repair the cases.
  writeFiles(competition.folder, teamFiles('one', { cy: 'a patch\n' }));
  await competition.refresh();
  expect((await grouped())[0]).toEqual([header, []]);

  const plan = await planVoid(competition, ['one', 'two']);
  expect(await applyChange(competition, plan, SIGNED)).toHaveLength(2);
  expect(await grouped()).toEqual([[['bob three same'], []]]);
  await expect(planVoid(competition, ['three', 'two'])).rejects.toThrow('two is void already');

  const { log } = competition.store.attempts.selectedFor('bob', 'three').facts.patches[0].build;
  rmSync(competition.blobs.path(log));
  expect(await grouped(openCompetition(competition.folder))).toEqual([[['bob three unclear'], []]]);
});

test('on a build track, a failed test is a failed build', async () => {
  const competition = competitionOf({
    ...DOUBLE.files('double', { track: 'build' }),
    ...teamFiles('double', { ada: DOUBLE.fix('echo $((n + 0))'), bob: DOUBLE.fix('echo $((n * n))') }),
  });
  await competition.runs.start({ runner: 'host' });
  expect((await groupFailures(competition, { patienceMs: Infinity })).groups).toMatchObject([
    { error: expect.stringMatching(/^two: /), builds: [{ team: 'ada', likeness: 'same' }] },
    { error: expect.stringMatching(/^five: /), builds: [{ team: 'bob', likeness: 'different' }] },
  ]);
});
