import { expect, test } from 'vitest';
import { countAdmittedPatches } from '../../../src-main/workflows/rules/admitted-patches.ts';
import { openCompetition, teamFiles } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

const patch = (name: string, old = 'a b') => `--- ${name}\n+++ ${name}\n@@ -1 +1 @@\n-${old}\n+c\n`;

test('counts the patches that each choice admits, before any is judged', async () => {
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
  expect(await countAdmittedPatches(openCompetition(folder), 'build')).toEqual({
    total: 4,
    admitted: { strict: 1, mend: 2, lenient: 3 },
  });
});
