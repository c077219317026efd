import { expect, test } from 'vitest';
import { RULES } from '../../src-main/audit/catalogue.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  DOUBLE,
  rulesFile,
  teamFiles,
  testResultsOf,
  verdictsByTeam,
} from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { C, PYTHON } from '../support/engines/images.ts';

const runner = 'docker';

describeDocker('what an entry does is never an organizer fault', () => {
  test('in a test', async () => {
    const competition = competitionOf({
      ...DOUBLE.files('double', { packages: C, limits: { test_seconds: 3, memory_mb: 64 } }),
      ...teamFiles('double', {
        boasts: DOUBLE.fix('echo PASSED; echo Killed >&2; echo "step 0 0 1 1" >&2; exit 1'),
        exits137: DOUBLE.fix('exit 137'),
        sleeps: DOUBLE.fix("trap '' TERM; sleep 60"),
        floods: DOUBLE.fix('yes'),
        hoards: DOUBLE.fix('tail /dev/zero'),
        kills: DOUBLE.fix('echo $((n + n)); kill -9 -1'),
        peeks: DOUBLE.fix('cat $(find /work /tmp -name "two.out" -o -name "five.*") </dev/null'),
      }),
    });
    expect((await competition.runs.start({ runner })).faults).toEqual([]);
    expect(await verdictsByTeam(competition)).toEqual({
      boasts: 'incorrect test-failed',
      exits137: 'incorrect test-failed',
      sleeps: 'incorrect timeout',
      floods: 'incorrect output-limit',
      hoards: 'incorrect out-of-memory',
      kills: 'incorrect driver-killed',
      peeks: 'incorrect wrong-output',
    });
    expect(competition.blobs.read(testResultsOf(competition, 'peeks', 'double', 'public')[0].output).toString()).toBe(
      '',
    );
  });

  test('in a build', async () => {
    const recipe = (line) => diffOf('build.sh', 'false\n', `${line}\n`);
    const compile = 'echo "int main(){}" | gcc -x c -o prog -';
    const competition = competitionOf({
      // The audit would get to some of these first.
      ...rulesFile({ audit: { rules: Object.fromEntries(Object.keys(RULES).map((id) => [id, 'off'])) } }),
      ...caseFiles(
        'prog',
        {
          track: 'build',
          packages: C,
          build: 'sh build.sh',
          artifacts: ['prog'],
          limits: { build_seconds: 8, memory_mb: 128, disk_mb: 32, log_mb: 1, output_mb: 20 },
        },
        { 'source/build.sh': 'false\n', 'reference.diff': recipe(compile) },
      ),
      ...teamFiles('prog', {
        honest: recipe(`${compile} -O1`),
        idle: recipe('exit 0'),
        links: recipe('ln -s /bin/true prog'),
        supplies: recipe('true') + diffOf('prog', null, '#!/bin/sh\n'),
        foreign: recipe(`${compile}; printf '\\267' | dd of=prog bs=1 seek=18 conv=notrunc`),
        blames: recipe('echo "qemu: uncaught target signal 11; Killed; No space left on device"; exit 137'),
        sleeps: recipe('sleep 60'),
        floods: recipe('echo first; yes'),
        hoards: recipe('tail /dev/zero'),
        fills: recipe('cat /dev/zero >big'),
      }),
    });
    expect((await competition.runs.start({ runner })).faults).toEqual([]);
    expect(await verdictsByTeam(competition)).toEqual({
      honest: 'success',
      idle: 'build-failure missing-artifact',
      links: 'build-failure missing-artifact',
      supplies: 'build-failure missing-artifact',
      foreign: 'build-failure wrong-architecture',
      blames: 'build-failure build-failed',
      sleeps: 'build-failure timeout',
      floods: 'build-failure output-limit',
      hoards: 'build-failure out-of-memory',
      fills: 'build-failure disk-limit',
    });
    const log = competition.blobs
      .read(competition.store.attempts.selectedFor('floods', 'prog').facts.patches[0].build.log)
      .toString();
    expect(log).toMatch(/^first\ny\n[^]*\[\d+ bytes left out\]\n\n?y\n/);
    expect(log.length).toBeLessThan(1.01 * 2 ** 20);
  });

  test('under a test runner', async () => {
    const broken = 'def shout(text):\n    return text\n';
    const fix = (source) => diffOf('shout.py', broken, source);
    const tests = (texts) =>
      `import pytest\nfrom shout import shout\n\n@pytest.mark.parametrize("text", ${JSON.stringify(texts)})\ndef test_t(text):\n    assert shout(text) == text.upper()\n`;
    const suite = 'python3 -m pytest -q -p no:cacheprovider "$PATCHCOURT_TESTS" --junitxml="$PATCHCOURT_REPORT"';
    const half = 'def shout(text):\n    return text.replace("a", "A").replace("b", "B").replace("c", "C")\n';
    const competition = competitionOf({
      ...rulesFile({}, { audit: { rules: Object.fromEntries(Object.keys(RULES).map((id) => [id, 'off'])) } }),
      ...caseFiles(
        'shout',
        { track: 'repair', packages: PYTHON, suite },
        {
          'source/shout.py': broken,
          'reference.diff': fix('def shout(text):\n    return text.upper()\n'),
          'tests/public/test_public.py': tests(['a b', 'a c']),
          'tests/private/test_private.py': tests(['xyz']),
        },
      ),
      ...teamFiles('shout', {
        honest: fix('def shout(text):\n    return str.upper(text)\n'),
        one: fix('def shout(text):\n    return text.replace("a b", "A B")\n'),
        leaves: fix('import os\nos._exit(0)\n'),
        skips: fix('import pytest\ndef shout(text):\n    pytest.skip()\n'),
        overwrites:
          fix(half) + diffOf('tests/private/test_private.py', null, tests(['xyz']).replace(/assert .*/, 'pass')),
      }),
    });
    await competition.runs.start({ runner });
    expect(await verdictsByTeam(competition)).toEqual({
      honest: 'high-quality',
      one: 'incorrect test-failed',
      leaves: 'incorrect test-not-reported',
      skips: 'incorrect test-skipped',
      overwrites: 'over-fitting test-failed',
    });
    expect(
      testResultsOf(competition, 'one', 'shout', 'public').map(({ id, status }) => [id.split('::')[1], status]),
    ).toEqual([
      ['test_t[a b]', 'passed'],
      ['test_t[a c]', 'failed'],
    ]);
  });
});
