import { expect, test } from 'vitest';
import { referenceTree } from '../../src-main/trial/reference-tree.ts';
import { caseFiles, competitionOf } from '../support/competitions/competitions.ts';

test.each([
  ['new.h', {}, 'new.h'],
  ['new.h', { allowed: ['input/**'] }, 'input/new.h'],
  ['input/new.h', { allowed: ['input/**'] }, 'input/new.h'],
])('where the source holds only input/, a reference that adds %s under %j adds %s', async (written, policy, added) => {
  const files = {
    // The package has an input/ of its own, so input/new.h has two readings.
    'source/input/input/data': '',
    'reference.diff': `--- /dev/null\n+++ b/${written}\n@@ -0,0 +1 @@\n+new\n`,
  };
  const competition = competitionOf(caseFiles('c', { track: 'build', build: 'true', ...policy }, files));
  const [version] = (await competition.refresh()).cases;
  const paths = referenceTree(competition.blobs, version).map(({ path }) => path);
  expect(paths.filter((path) => path.endsWith('new.h'))).toEqual([added]);
});
