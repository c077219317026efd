import { createTwoFilesPatch } from 'diff';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { C } from '../../support/engines/images.ts';
import { writeFiles } from '../../support/files/write-files.ts';

export type Files = Record<string, string | Uint8Array>;

export { writeFiles };

export function temporaryFolder(files: Files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'patchcourt-e2e-'));
  writeFiles(folder, files);
  return folder;
}

const edit = (path: string, before: string, after: string) =>
  createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after);

const BUILD = 'echo building the greeting\ncp greting.txt out.txt\n';
const DOUBLE = 'read n\necho $n\n';

export const fixBuild = (name: string) => edit('make.sh', BUILD, BUILD.replace('greting', name));
export const fixDouble = (line: string) => edit('double.sh', DOUBLE, `read n\n${line}\n`);

export const HTML_NAME = '<img src=x onerror=alert(1)><b>Bold</b>';

/** Two teams on one case of each scoring. `ada` fixes both; `bob` fails the build and over-fits. */
export function tinyCompetition(): Files {
  return {
    'competition.yaml': stringify({
      name: 'Tiny Cup',
      rebuttal: 'none',
      tracks: [
        { id: 'build', scoring: 'build-success-rate' },
        { id: 'repair', scoring: 'patch-quality' },
      ],
    }),
    'cases/greeting/case.yaml': stringify({ track: 'build', packages: C, build: 'sh make.sh', artifacts: ['out.txt'] }),
    'cases/greeting/source/make.sh': BUILD,
    'cases/greeting/source/greeting.txt': 'hello\n',
    'cases/greeting/reference.diff': fixBuild('greeting'),
    'cases/double/case.yaml': stringify({ track: 'repair', packages: C, run: 'sh double.sh' }),
    'cases/double/source/double.sh': DOUBLE,
    'cases/double/reference.diff': fixDouble('echo $((n * 2))'),
    'cases/double/tests/public/two.in': '2\n',
    'cases/double/tests/public/two.out': '4\n',
    'cases/double/tests/private/five.in': '5\n',
    'cases/double/tests/private/five.out': '10\n',
    'entries/ada/patches/greeting/1.diff': fixBuild('greeting'),
    'entries/ada/patches/double/1.diff': fixDouble('echo $((n + n))'),
    'entries/bob/entry.yaml': stringify({ name: HTML_NAME }),
    'entries/bob/patches/greeting/1.diff': fixBuild('greetings'),
    'entries/bob/patches/double/1.diff': fixDouble('echo $((n * n))'),
  };
}
