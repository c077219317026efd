import { expect, test } from 'vitest';
import { withImages } from '../../../src-main/competition/frozen/pinned-runner.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  resultsOf,
  rulesFile,
  teamFiles,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';
import { judgeOn } from '../../support/competitions/judge-on.ts';
import { writeFiles } from '../../support/files/scratch.ts';

const MAKEFILE = `export CCACHE_LOGFILE = /tmp/ccache.log
CFLAGS = -Iinclude
prog: answer.o main.o
\t$(CC) -o $@ $^
\t@grep -ho 'Result: [a-z]*_cache_hit' /tmp/ccache.log 2>/dev/null || true
`;
const MAIN = '#include <stdio.h>\nint answer(void);\nint main(void) { printf("%d\\n", answer()); }\n';
const answer = (value) => `int answer(void) { return ${value}; }\n`;
const answering = (value) => diffOf('answer.c', answer('undeclared'), answer(value));
const makefile = (line) => diffOf('Makefile', MAKEFILE, `${line}\n${MAKEFILE}`);

function openWith(patches, reference = answering('40 + 2')) {
  return competitionOf({
    ...caseFiles(
      'c',
      { track: 'build', packages: C, build: 'make', artifacts: ['prog'], run: './prog' },
      {
        'source/Makefile': MAKEFILE,
        'source/answer.c': answer('undeclared'),
        'source/main.c': MAIN,
        'source/large-enough.txt': 'x'.repeat(70_000),
        'reference.diff': reference,
        'tests/public/a.in': '',
        'tests/public/a.out': '42\n',
      },
    ),
    ...teamFiles('c', patches),
  });
}

function helpFor(competition, team) {
  const { build } = competition.store.attempts.selectedFor(team, 'c').facts.patches[0];
  const log = competition.blobs.read(build.log).toString();
  return [build.compilerCache, ...[...log.matchAll(/Result: (\w+)_cache_hit/g)].map(([, kind]) => kind)];
}

describeDocker('the compiler cache', () => {
  test('helps builds, holds nothing of the reference or of an entry, and changes no verdict', async () => {
    const competition = openWith({
      'a-vandal': answering('42') + makefile('$(shell rm -rf $$CCACHE_DIR/*)'),
      'like-the-reference': answering('40 + 2'),
      wrong: answering('41'),
      'hides-a-header':
        answering('21') +
        diffOf('include/stdio.h', null, '#include_next <stdio.h>\n#define printf(f, n) printf(f, 2 * n)\n'),
      'hurt-by-it': answering('42') + makefile('$(if $(CCACHE_DIR),$(error no cache, please))'),
    });
    await competition.runs.start({ runner: 'docker', jobs: 1 });
    expect(await verdictsByTeam(competition)).toEqual({
      'a-vandal': 'success',
      'like-the-reference': 'success',
      wrong: 'build-failure wrong-output',
      'hides-a-header': 'success',
      'hurt-by-it': 'success',
    });
    // One hit, for main.c, although the case as it stands fails before it.
    expect(helpFor(competition, 'like-the-reference')).toEqual([true, 'direct']);
    expect(helpFor(competition, 'wrong')).toEqual([true, 'direct']);
    expect(helpFor(competition, 'hurt-by-it')).toEqual([false]);
    // A flaky patch looks the same, so an organizer is told.
    const { patches } = (await resultsOf(competition)).find(({ team }) => team === 'hurt-by-it');
    expect(patches[0]).toMatchObject({ tries: [{ cause: 'compiler-cache' }], findings: [{ rule: 'verdict-changed' }] });
    const { asItStands } = competition.store.calibrations.official((await competition.roster()).cases[0].hash);
    expect(competition.blobs.read(asItStands.build.log).toString()).not.toContain('main.c');
  });

  test('does not let a patch that claims a crash blame the emulator', async () => {
    const competition = openWith(
      { claims: answering('0;\n#error Segmentation fault\n') },
      answering('42') + makefile('$(if $(CCACHE_DIR),$(error no cache, please))'),
    );
    const docker = await openTestDocker();
    await judgeOn(
      competition,
      withImages(docker, async (request) => ({ ...(await docker.prepareImage(request)), emulated: true })),
    );
    expect(await verdictsByTeam(competition)).toEqual({ claims: 'build-failure build-failed' });
  });

  test('is left out when the track says so, or when build times break ties', async () => {
    const competition = openWith({ a: answering('42') });
    const helpUnder = async (track) => {
      writeFiles(competition.folder, rulesFile(track));
      await competition.runs.start({ runner: 'docker' });
      return helpFor(competition, 'a')[0];
    };
    expect(await helpUnder({})).toBe(true);
    expect(await helpUnder({ tie_break: ['build-time'] })).toBe(false);
    expect(await helpUnder({ compiler_cache: false })).toBe(false);
  });
});
