import Docker from 'dockerode';
import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { fileOf } from '../../../src-main/model/index.ts';
import { MIB } from '../../../src-main/model/settings/limits.ts';
import { competitionOf, DOUBLE, under, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { C, PYTHON } from '../../support/engines/images.ts';
import { scratchBlobs } from '../../support/files/scratch.ts';
import { agentFiles, agentLog, factsOf } from '../support.ts';

/** The id of the C image, which has no Python, or of one that a Dockerfile makes. */
async function imageId(dockerfile?: string) {
  const [runner, blobs] = [await openTestDocker(), scratchBlobs()];
  const source = dockerfile
    ? { kind: 'dockerfile', dockerfile: 'Dockerfile', context: [fileOf(blobs, 'Dockerfile', dockerfile)] }
    : { kind: 'packages', packages: C };
  const request = { source, arch: null, blobs, signal: new AbortController().signal, onProgress: () => undefined };
  return (await runner.prepareImage(request).finally(() => runner.close())).id;
}

function teamWith(team: string, image: string, entrypoint: string[]) {
  return under(`entries/${team}/agent`, agentFiles('', { runtime: { type: 'image', image }, entrypoint }));
}

function competitionWith(teams, limits = {}) {
  return competitionOf({ ...DOUBLE.files('double', { track: 'build', packages: PYTHON, limits }), ...teams });
}

describeDocker('an agent in its own image', () => {
  test('needs no Python, is measured by the engine, and cannot leave the denominator by not starting', async () => {
    const script = `cd $BB_WORKSPACE && sed -i 's/$n/$((n + n))/' work/repo/double.sh && bb-build &&
      dd if=/dev/zero of=/dev/null bs=200M count=1 &&
      echo '{"status": "completed"}' >output/agent-result.json`;
    const competition = competitionWith({
      ...teamWith('a', await imageId(), ['sh', '-c', script]),
      ...teamWith('empty', await imageId('FROM scratch\nCOPY Dockerfile /\n'), ['true']),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({ a: 'success', empty: 'invalid-output broken-image' });
    expect(agentLog(competition, 'a')).toContain('"status": "succeeded"');
    const { cpuSeconds, peakMemoryBytes, methods } = factsOf(competition, 'a').usage;
    expect([cpuSeconds > 0, methods.cpuSeconds]).toEqual([true, 'the cgroup, read by the engine']);
    const hasPeak = (await new Docker().info()).CgroupVersion === '1';
    expect(peakMemoryBytes && Math.abs(peakMemoryBytes / (200 * MIB) - 1) < 0.1).toBe(hasPeak || null);
  });

  test('is ended by the time limit, and keeps its image when the tag moves', async () => {
    const [docker, name, first] = [new Docker(), `patchcourt-test/${randomUUID()}`, await imageId()];
    await docker.getImage(first).tag({ repo: name });
    onTestFinished(() => docker.getImage(name).remove());
    const competition = competitionWith(teamWith('a', name, ['sleep', '999']), { agent_seconds: 1 });
    await competition.runs.start({ runner: 'docker' });
    await docker.getImage(factsOf(competition, 'a').venue.image).tag({ repo: name });
    expect(await competition.runs.start({ runner: 'docker', rerun: true })).toMatchObject({ judged: 1 });
    expect(await verdictsByTeam(competition)).toEqual({ a: 'agent-failure timeout' });
    expect(agentLog(competition, 'a')).toContain(first);
    expect(factsOf(competition, 'a').usage).toMatchObject({ agentSeconds: 1, responseSeconds: 1, tokens: null });
  });
});
