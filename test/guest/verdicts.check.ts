import { expect, onTestFinished, test } from 'vitest';
import { competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../support/competitions/competitions.ts';
import { importBusybox } from '../support/engines/busybox.ts';
import { describeDocker } from '../support/engines/engines.ts';

describeDocker('a competition', () => {
  test('tells a right patch, a wrong one, one that runs out of memory and one that loops apart', async () => {
    const { tag, remove } = importBusybox();
    onTestFinished(remove);
    const competition = competitionOf({
      ...DOUBLE.files('double', { image: tag, limits: { memory_mb: 64, test_seconds: 5 } }),
      ...teamFiles('double', {
        right: DOUBLE.fix('echo $((n + n))'),
        wrong: DOUBLE.fix('echo $((n + 1))'),
        greedy: DOUBLE.fix('dd if=/dev/zero of=/dev/null bs=200M count=1 && echo $((n + n))'),
        endless: DOUBLE.fix('while :; do :; done'),
      }),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({
      right: 'high-quality',
      wrong: 'incorrect wrong-output',
      greedy: 'incorrect out-of-memory',
      endless: 'incorrect timeout',
    });
  });
});
