import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { prepareRuntime } from '../../../src-main/agent/runtime/runtime.ts';
import { competitionOf, DOUBLE, under, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { PYTHON } from '../../support/engines/images.ts';
import { scratchBlobs, scratchFolder } from '../../support/files/scratch.ts';
import { zipOf } from '../../support/files/zip.ts';
import { agentFiles, factsOf, listen } from '../support.ts';

const WHEEL = {
  'doubler.py': 'LINE = "echo $((n * 2))"\n',
  'doubler-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: doubler\nVersion: 1.0\n',
  'doubler-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  'doubler-1.0.dist-info/RECORD': '',
};

function useSetting(variable, value) {
  vi.stubEnv(variable, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

async function judge(pins) {
  const agent = agentFiles('import doubler; fix(doubler.LINE); report()');
  const entries = Object.entries(pins).map(([team, pin]) =>
    under(`entries/${team}/agent`, { ...agent, 'requirements.lock': pin }),
  );
  const competition = competitionOf(
    Object.assign(DOUBLE.files('double', { track: 'build', packages: PYTHON }), ...entries),
  );
  await competition.runs.start({ runner: 'docker' });
  return competition;
}

describeDocker('requirements.lock', () => {
  test('a wheel is installed apart from the run, and a pin that does not exist is the entry’s failure', async () => {
    const wheels = scratchFolder({ 'doubler-1.0-py3-none-any.whl': await zipOf(WHEEL) });
    useSetting('PATCHCOURT_WHEELS_FOLDER', wheels);
    const competition = await judge({ right: 'doubler==1.0', wrong: 'doubler==9' });
    expect(await verdictsByTeam(competition)).toEqual({
      right: 'success',
      wrong: 'invalid-output broken-requirements',
    });
    expect(factsOf(competition, 'wrong').mishap.message).toContain('doubler==9');
  });

  test('an index that fails the control request too is the organizer’s fault', async () => {
    const index = await listen(createServer((_request, response) => response.writeHead(403).end()));
    useSetting('PATCHCOURT_PACKAGE_INDEX_URL', index);
    const runner = await openTestDocker();
    onTestFinished(() => runner.close());
    const tools = { runner, blobs: scratchBlobs(), signal: new AbortController().signal, onProgress: () => undefined };
    await expect(prepareRuntime(tools, {}, { image: null, requirements: ['doubler==1.0'] })).rejects.toMatchObject({
      name: 'OrganizerFault',
      reason: 'image-unavailable',
    });
  });
});
