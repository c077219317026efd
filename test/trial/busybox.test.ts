import { expect, onTestFinished, test } from 'vitest';
import { readJson } from '../../src-main/model/content/blobs.ts';
import { importBusybox } from '../support/engines/busybox.ts';
import { competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { lacksProgram } from '../support/engines/rig.ts';

function busyboxImage() {
  const { tag, remove } = importBusybox();
  onTestFinished(remove);
  return tag;
}

describeDocker('an image with nothing but BusyBox', () => {
  test.skipIf(lacksProgram('busybox', 'BusyBox images'))('judges as any other does', async () => {
    const settings = {
      build: `cp double.sh "my prog"; for n in $(seq 900); do : >${'x'.repeat(200)}$n; done`,
      artifacts: ['my *', 'x*'],
      suite: 'cat "$PATCHCOURT_TESTS/report.tap"',
      limits: { test_seconds: 1.1 },
    };
    const competition = competitionOf({
      ...DOUBLE.files('double', { ...settings, image: busyboxImage() }),
      'cases/double/tests/private/script.sh': 'echo 4 | sh "my prog" | grep 8\n',
      'cases/double/tests/private/report.tap': 'ok 1 - placed\n',
      ...teamFiles('double', {
        right: DOUBLE.fix('echo $((n + n))'),
        sleeps: DOUBLE.fix('sleep 60'),
        late: DOUBLE.fix('usleep 1500000; echo $((n + n))'),
      }),
    });
    await competition.runs.start();
    const { build } = competition.store.attempts.selectedFor('right', 'double').facts.patches[0];
    expect(readJson(competition.blobs, build.artifacts)).toHaveLength(901);
    expect(await verdictsByTeam(competition)).toEqual({
      right: 'high-quality',
      sleeps: 'incorrect timeout',
      late: 'incorrect timeout',
    });
  });
});
