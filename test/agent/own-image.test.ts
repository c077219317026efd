import Docker from 'dockerode';
import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { fileOf } from '../../src-main/agent/workspace.ts';
import { courtOf, DOUBLE, under, verdictsByTeam } from '../support/competitions.ts';
import { describeDocker, openTestDocker } from '../support/engines.ts';
import { C, PYTHON } from '../support/images.ts';
import { scratchBlobs } from '../support/scratch.ts';
import { agentFiles, agentLog, factsOf } from './support.ts';

/** The id of the C image, which has no Python, or of one that a Dockerfile makes. */
async function imageId(dockerfile?: string) {
  const [runner, blobs] = [await openTestDocker(), scratchBlobs()];
  const source = dockerfile
    ? { kind: 'dockerfile', dockerfile: 'Dockerfile', context: [fileOf(blobs, 'Dockerfile', dockerfile)] }
    : { kind: 'packages', packages: C };
  const request = { source, arch: null, blobs, signal: new AbortController().signal, onProgress: () => undefined };
  return (await runner.prepareImage(request).finally(() => runner.close())).id;
}

function courtWith(image: string, entrypoint: string[], limits = {}) {
  return courtOf({
    ...DOUBLE.files('double', { track: 'build', packages: PYTHON, limits }),
    ...under('entries/a/agent', agentFiles('', { runtime: { type: 'image', image }, entrypoint })),
  });
}

describeDocker('an agent in its own image', () => {
  test('needs no Python, even for bb-build', async () => {
    const script = `cd $BB_WORKSPACE && sed -i 's/$n/$((n + n))/' work/repo/double.sh && bb-build &&
      echo '{"status": "completed"}' >output/agent-result.json`;
    const court = courtWith(await imageId(), ['sh', '-c', script]);
    await court.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(court)).toEqual({ a: 'success' });
    expect(agentLog(court, 'a')).toContain('"status": "succeeded"');
  });

  test('is ended by the time limit, and keeps its image when the tag moves', async () => {
    const [docker, name, first] = [new Docker(), `patchcourt-test/${randomUUID()}`, await imageId()];
    await docker.getImage(first).tag({ repo: name });
    onTestFinished(() => docker.getImage(name).remove());
    const court = courtWith(name, ['sleep', '999'], { agent_seconds: 1 });
    await court.runs.start({ runner: 'docker' });
    await docker.getImage(factsOf(court, 'a').venue.image).tag({ repo: name });
    expect(await court.runs.start({ runner: 'docker', rerun: true })).toMatchObject({ judged: 1 });
    expect(await verdictsByTeam(court)).toEqual({ a: 'agent-failure timeout' });
    expect(agentLog(court, 'a')).toContain(first);
    expect(factsOf(court, 'a').usage).toMatchObject({ agentSeconds: 1, responseSeconds: 1, tokens: null });
  });

  test('cannot leave the denominator by an image that does not start', async () => {
    const court = courtWith(await imageId('FROM scratch\nCOPY Dockerfile /\n'), ['true']);
    await court.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(court)).toEqual({ a: 'invalid-output broken-image' });
  });
});
