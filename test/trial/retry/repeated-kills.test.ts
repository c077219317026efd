import { expect, test } from 'vitest';
import { unexplainedStop } from '../../../src-main/sandbox/kubernetes/pod-status.ts';
import { changedRunner } from '../../../src-main/sandbox/runners/changed-runner.ts';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import { competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { judgeOn } from '../../support/competitions/judge-on.ts';

const terminated = (reason) => ({ terminated: { exitCode: 137, reason } });

// The host runner, with a sandbox that ends as a pod would whenever the patch's private test runs.
test.each([
  [2, terminated('Error'), 'high-quality'],
  [99, terminated('Error'), 'over-fitting driver-killed'],
  [99, terminated('ContainerStatusUnknown'), 'organizer-fault sandbox-lost'],
  [99, { running: {} }, 'organizer-fault sandbox-lost'],
])('%i sandboxes in a row that end as %j give %s', async (ends, state, verdict) => {
  const patch = DOUBLE.fix('[ $n = 2 ] || echo fatal >&2; echo $((n + n))');
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { a: patch }) });
  const fault = unexplainedStop({ status: { containerStatuses: [{ name: 'main', state }] } }, 'main');
  const host = await openRunner('host', { owner: 'test' });
  let ended = 0;
  const open = async (spec) => {
    const sandbox = await host.open(spec);
    const run = sandbox.exec.bind(sandbox);
    sandbox.exec = async (exec) => {
      let printed = '';
      const result = await run({ ...exec, onStdout: (chunk) => ((printed += chunk), exec.onStdout?.(chunk)) });
      if (printed.includes('fatal') && ++ended <= ends) throw fault;
      return result;
    };
    return sandbox;
  };
  await judgeOn(competition, changedRunner(host, { open }));
  expect(await verdictsByTeam(competition)).toEqual({ a: verdict });
});
