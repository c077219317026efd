import { expect, test } from 'vitest';
import { RULES } from '../../../src-main/audit/catalogue.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  rulesFile,
  teamFiles,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';

const recipe = (line) => diffOf('build.sh', 'false\n', `${line}\n`);
const link = (path, target) =>
  `diff --git a/${path} b/${path}\nnew file mode 120000\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${target}\n\\ No newline at end of file\n`;

describeDocker('artifacts', () => {
  test("a patch's link counts only if the build made its file, and endless names or bytes still get a verdict", async () => {
    // 2,000 names for one archive, which holds 100 names of 3,000 characters that JSON must escape.
    const names = `long=$(head -c 3000 /dev/zero | tr '\\0' '\\1'); tar -c -f out --hard-dereference --transform "s/^/$long/" $(yes build.sh | head -n 100); for n in $(seq 2000); do ln out out$n; done`;
    const competition = competitionOf({
      ...rulesFile({ audit: { rules: Object.fromEntries(Object.keys(RULES).map((id) => [id, 'off'])) } }),
      ...caseFiles(
        'c',
        { track: 'build', packages: C, build: 'sh build.sh', artifacts: ['out*'], limits: { disk_mb: 32 } },
        { 'source/build.sh': 'false\n' },
      ),
      ...teamFiles('c', {
        builds: recipe('echo made >real') + link('out', 'real'),
        brings: recipe('true') + diffOf('real', null, 'ready-made\n') + link('out', 'real'),
        names: recipe(names),
        large: recipe('truncate -s 20M out'),
        'too-large': recipe('truncate -s 2G out'),
      }),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({
      builds: 'success',
      brings: 'build-failure missing-artifact',
      names: 'success',
      large: 'success',
      'too-large': 'build-failure missing-artifact',
    });
  });
});

test("a binary that the patch puts in place of the source's own is no artifact, but an edited script is", async () => {
  const files = (id, before, after) => ({
    ...caseFiles(
      id,
      { track: 'build', build: 'sh build.sh', artifacts: ['out'] },
      { 'source/build.sh': 'false\n', 'source/out': before },
    ),
    ...teamFiles(id, { [id]: recipe(':') + diffOf('out', before, after) }),
  });
  const competition = competitionOf({
    ...rulesFile({ audit: { rules: Object.fromEntries(Object.keys(RULES).map((id) => [id, 'off'])) } }),
    ...files('binary', 'stale\0\n', 'ready-made\0\n'),
    ...files('script', 'echo old\n', 'echo new\n'),
  });
  await competition.runs.start({ runner: 'host' });
  const own = (await competition.verdicts()).filter((verdict) => verdict.team === verdict.case);
  expect(own.map(({ outcome, failure }) => failure?.reason ?? outcome)).toEqual(['missing-artifact', 'success']);
});
