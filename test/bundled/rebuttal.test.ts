import { cpSync, rmSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { suggestTests } from '../../src-main/workflows/rebuttal/suggest/suggest.ts';
import { openCompetition, verdictsByTeam } from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { isTooLong } from '../support/engines/rig.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { checked } from '../workflows/rebuttal/support.ts';

const BUNDLED = join(import.meta.dirname, '../../cases');
const DOCKER = { runner: 'docker' } as const;
/** The cases that it takes to show every status and every kind of test, and the teams whose patches are wrong there. */
const PATCHES = {
  median: ['hasty'],
  'runner-up': ['hasty', 'scattershot'],
  'iso-date': [],
  semver: ['careful', 'scattershot'],
};

function copyNeeded() {
  const folder = scratchFolder();
  const copy = (...steps: string[]) => cpSync(join(BUNDLED, ...steps), join(folder, ...steps), { recursive: true });
  copy('competition.yaml');
  for (const [id, teams] of Object.entries(PATCHES)) {
    copy('cases', id);
    for (const team of teams) copy('entries', team, 'patches', id);
  }
  const rebuttals = join(BUNDLED, 'rebuttals');
  cpSync(rebuttals, join(folder, 'rebuttals'), {
    recursive: true,
    filter: (path) => relative(rebuttals, path).split(sep).length !== 2 || basename(path) in PATCHES,
  });
  return folder;
}

describeDocker('the bundled rebuttal', () => {
  test.skipIf(isTooLong('the bundled rebuttal'))(
    'has every status, and suggest kills three patches unaided',
    async () => {
      const competition = openCompetition(copyNeeded());
      await competition.runs.start(DOCKER);
      expect(await checked(competition, DOCKER)).toEqual({
        'careful/runner-up/shared-win': 'valid hasty',
        'careful/semver/digits-in-words': 'valid scattershot',
        'minimalist/median/negative-pair': 'valid hasty (kills-everything)',
        'corner-cutter/iso-date/mentions-400': 'valid (reads-source)',
        'scattershot/runner-up/tie': 'duplicate',
        'hasty/median/whole-number': 'fails-reference',
        'hasty/iso-date/right-now': 'flaky',
        'copy-paste/median/short-list': 'malformed',
      });

      rmSync(join(competition.folder, 'rebuttals'), { recursive: true });
      const { tests, faults } = await suggestTests(competition, { ...DOCKER, seed: 1, rounds: 3, seconds: 3600 });
      const kills = tests.flatMap((found) => found.kills.map(({ team }) => `${found.case} ${team}`));
      expect([faults, [...new Set(kills)].sort()]).toEqual([
        [],
        ['median hasty', 'runner-up hasty', 'runner-up scattershot'],
      ]);
      expect(
        tests.filter(({ content }) => content.kind !== 'io' || competition.blobs.read(content.input).length > 16),
      ).toEqual([]);
      expect([competition.store.journal.all(), (await verdictsByTeam(competition, 'median')).hasty]).toEqual([
        [],
        'high-quality',
      ]);
    },
    900_000,
  );
});
