import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { competitionOf, DOUBLE, rulesFile } from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { PYTHON } from '../support/engines/images.ts';
import { agentTeams, toldBy } from './support.ts';

const WATCH = `
start, cpus = time.time(), set()
for _ in range(20):
    cpus |= os.sched_getaffinity(0)
    time.sleep(0.1)
tell({"start": start, "end": time.time(), "cpus": sorted(cpus)})
report("no_fix")`;

describeDocker('agents whose time breaks ties', () => {
  test.skipIf(availableParallelism() < 2).each([1, 2])('never share their %d CPUs', async (agent_cpus) => {
    const competition = competitionOf({
      ...rulesFile({}, { tie_break: ['response-time'], limits: { agent_cpus } }),
      ...DOUBLE.files('double', { packages: PYTHON }),
      ...agentTeams({ a: WATCH, b: WATCH, c: WATCH }),
    });
    await competition.runs.start({ runner: 'docker' });
    const runs = ['a', 'b', 'c'].map((team) => toldBy(competition, team)[0]);
    for (const run of runs) {
      const beside = runs.filter((other) => other !== run && other.start < run.end && run.start < other.end);
      expect(run.cpus).toHaveLength(agent_cpus);
      expect(beside.flatMap(({ cpus }) => cpus).filter((cpu) => run.cpus.includes(cpu))).toEqual([]);
    }
  });
});
