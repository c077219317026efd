import { expect, test } from 'vitest';
import { caseFiles, competitionOf, diffOf, teamFiles, under } from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { C } from '../support/engines/images.ts';
import { checked } from '../workflows/rebuttal/support.ts';

const DOCKER = { runner: 'docker' } as const;
// The program is a shell, so even an input is code.
const BROKEN = 'read line\nexit 1\n';
const fix = (line: string) => diffOf('shell.sh', BROKEN, `read line\n${line}\n`);

describeDocker('proposed tests as untrusted code', () => {
  test('none affects another, sees an author or a private test, or makes an organizer fault', async () => {
    const competition = competitionOf({
      ...caseFiles(
        'shell',
        { track: 'repair', packages: C, run: 'sh shell.sh' },
        {
          'source/shell.sh': BROKEN,
          'reference.diff': fix('eval "$line"'),
          'tests/private/hush.in': 'echo private-words\n',
          'tests/private/hush.out': 'private-words\n',
        },
      ),
      ...teamFiles('shell', { authoress: fix('sh -c "$line"') }),
      ...under('rebuttals/rival/shell', {
        'a-vandal.in': 'echo "echo defaced" >/work/tests/in/1\n',
        'b-honest.in': 'echo hello\n',
        'b-honest.out': 'hello\n',
        'c-spy.sh':
          '! { env; find /work /tmp; find /work /tmp -type f ! -name "*.out" -exec cat {} +; } | grep -E "autho[r]ess|private-word[s]|b-hones[t]"\n',
        'd-wrecker.sh': 'rm -rf /work/tests\n',
      }),
    });
    await competition.runs.start(DOCKER);
    expect(await checked(competition, DOCKER)).toEqual({
      'rival/shell/a-vandal': 'valid (kills-nothing)',
      'rival/shell/b-honest': 'valid (kills-nothing)',
      'rival/shell/c-spy': 'valid (kills-nothing)',
      'rival/shell/d-wrecker': 'fails-reference',
    });
  });
});
