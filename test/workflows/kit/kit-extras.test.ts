import { expect, test } from 'vitest';
import { kitExtras } from '../../../src-main/workflows/kit/kit-case.ts';
import { competitionOf, DOUBLE, under } from '../../support/competitions/competitions.ts';

const PRIVATE = { 'solution.c': '', 'generate.py': 'import solution\n' };

test.each([
  ['arithmetic is no COPY', { checker: 'check.py' }, { 'check.py': 'add = a * b\n' }],
  ['a glob under source/', { dockerfile: 'Dockerfile' }, { Dockerfile: 'FROM a\nCOPY source/*.c /src/\n' }],
  ['a glob', { dockerfile: 'Dockerfile' }, { Dockerfile: 'FROM a\nCOPY --chmod=644 ./*.txt \\\n /\n', 'pins.txt': '' }],
  ['a list', { dockerfile: 'Dockerfile' }, { Dockerfile: 'FROM a\nADD ["my pins.txt", "."]\n', 'my pins.txt': '' }],
  [
    'a comment in a continued line',
    { dockerfile: 'Dockerfile' },
    { Dockerfile: 'FROM a\nCOPY \\\n# not *\n pin* /\n', 'pins.txt': '' },
  ],
  [
    'a here-document names no file',
    { dockerfile: 'Dockerfile' },
    { Dockerfile: 'FROM a\nCOPY <<E /run\nls * .\nCOPY . /\nE\n' },
  ],
  ['another stage', { dockerfile: 'Dockerfile' }, { Dockerfile: 'FROM a\nCOPY --from=b . /\n' }],
  ['everything', { dockerfile: 'Dockerfile' }, { Dockerfile: 'FROM a\nCOPY . /case\n', ...PRIVATE }],
  [
    'what a helper imports',
    { checker: 'check.sh' },
    {
      'check.sh': 'exec python3 check.py "$@"\n',
      'check.py': 'import sys, graphs as g, paths\n',
      'graphs.py': '',
      'paths.py': '',
    },
  ],
])("a kit takes just the files that a case's scripts need: %s", async (_, settings, needed) => {
  const competition = competitionOf({
    ...DOUBLE.files('double', settings),
    ...under('cases/double', { ...PRIVATE, ...needed }),
  });
  const [version] = (await competition.roster()).cases;
  const paths = kitExtras(competition.blobs, version).map(({ path }) => path);
  expect(paths.sort()).toEqual(Object.keys(needed).sort());
});
