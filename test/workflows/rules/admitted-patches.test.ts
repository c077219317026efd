import { expect, test } from 'vitest';
import { countAdmittedPatches } from '../../../src-main/workflows/rules/admitted-patches.ts';
import { findPatternMatches } from '../../../src-main/workflows/rules/pattern-matches.ts';
import { openCompetition, teamFiles } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

const patch = (name: string, old = 'a b') => `--- ${name}\n+++ ${name}\n@@ -1 +1 @@\n-${old}\n+c\n`;

test('counts the patches that each choice admits and that a pattern matches, before any is judged', async () => {
  const folder = scratchFolder({
    'competition.yaml': 'name: Cup\ntracks: [{ id: build, scoring: build-success-rate }]\n',
    'cases/one/case.yaml': 'track: build\nimage: any\nbuild: make\nforbidden: [fixed]\n',
    'cases/one/source/src/main.c': 'a b\n',
    'cases/one/source/fixed': 'a b\n',
    ...teamFiles('one', {
      clean: patch('src/main.c'),
      suffix: patch('/main.c'),
      spaces: patch('src/main.c', 'a\tb'),
      forbidden: patch('fixed'),
      empty: '\n',
    }),
  });
  const competition = openCompetition(folder);
  expect(await countAdmittedPatches(competition, 'build')).toEqual({
    total: 4,
    admitted: { strict: 1, mend: 2, lenient: 3 },
  });
  const find = (on, paths = []) => findPatternMatches(competition, 'build', { match: '^c$', on, paths });
  const place = { case: 'one', path: 'src/main.c', line: 1, text: 'c' };
  expect(await find('added')).toMatchObject({
    searched: 2,
    matched: 2,
    teams: 2,
    first: [{ team: 'clean', ...place }, { team: 'suffix' }],
  });
  expect([(await find('removed')).matched, (await find('added', ['*.h'])).matched]).toEqual([0, 0]);
});
