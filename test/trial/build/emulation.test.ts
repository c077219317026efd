import { expect, test } from 'vitest';
import { OrganizerFault } from '../../../src-main/lib/errors.ts';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  resultsOf,
  rulesFile,
  teamFiles,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';
import { judgeOn } from '../../support/competitions/judge-on.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

describeDocker('QEMU', () => {
  test('an aarch64 case fails as it stands and succeeds patched', async () => {
    const source = (type) => `int main(void) {\n  ${type} c = -1;\n  return c < 0 ? 0 : 1;\n}\n`;
    const competition = competitionOf({
      ...caseFiles(
        'sign',
        {
          track: 'build',
          arch: 'arm64',
          packages: C,
          build: 'uname -m && gcc -o sign sign.c && ./sign',
          artifacts: ['sign'],
        },
        { 'source/sign.c': source('char') },
      ),
      ...teamFiles('sign', { a: diffOf('sign.c', source('char'), source('signed char')) }),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({ a: 'success' });
    const { asItStands, venue } = competition.store.calibrations.official((await competition.roster()).cases[0].hash);
    expect(venue).toMatchObject({ arch: 'aarch64', emulated: process.arch !== 'arm64' });
    expect(asItStands.build).toMatchObject({ exitCode: 1, failure: { reason: 'build-failed' } });
    expect(competition.blobs.read(asItStands.build.log).toString()).toBe('aarch64\n');
  });
});

/** Real builds on the host, said to be emulated, that crash on the given turns: a real emulator cannot be made to. */
async function judgeWithCrashes(turns, patchLine = 'true # mended', failOpen = () => false, rules = {}) {
  const counter = `${scratchFolder({ count: '' })}/count`;
  const crash = `echo >>${counter}; case " ${turns.join(' ')} " in *" $(($(wc -l <${counter}))) "*) echo "qemu: uncaught target signal 11"; exit 1;; esac`;
  const recipe = (line) => diffOf('build.sh', 'false\n', `${line}\n`);
  const competition = competitionOf({
    ...rulesFile({}, {}, rules),
    ...caseFiles(
      'c',
      { track: 'build', build: `${crash}; sh build.sh` },
      { 'source/build.sh': 'false\n', 'reference.diff': recipe('true') },
    ),
    ...teamFiles('c', { a: recipe(patchLine) }),
  });
  const host = await openRunner('host', { owner: 'test' });
  const runner = Object.assign(Object.create(host), {
    prepareImage: async (request) => ({ ...(await host.prepareImage(request)), emulated: true }),
    open: (spec) => (failOpen() ? Promise.reject(new OrganizerFault('engine-down', 'Gone.')) : host.open(spec)),
  });
  await judgeOn(competition, runner);
  const findings = (await resultsOf(competition))[0].patches.flatMap((patch) => patch.findings.map(({ rule }) => rule));
  return [(await verdictsByTeam(competition)).a, ...findings].join(' ');
}

// The first two builds are the case as it stands and the reference.
test.each(['review', 'keep-first', 'take-worse'])(
  'under %s, one crash goes to an organizer',
  async (changed_verdict) => {
    const rules = { reproducibility: { changed_verdict } };
    expect(await judgeWithCrashes([3], undefined, undefined, rules)).toBe('success verdict-changed');
  },
);

test('a log that only claims a crash excuses nothing', async () => {
  expect(await judgeWithCrashes([], 'echo "qemu: uncaught target signal 11"; false')).toBe(
    'build-failure build-failed',
  );
});

test('the emulator is blamed when the reference fails beside the patch', async () => {
  expect(await judgeWithCrashes(Array.from({ length: 40 }, (_, at) => at + 3))).toBe('organizer-fault emulator-crash');
});

test.each([
  [2, 'success'],
  [3, 'organizer-fault engine-down'],
])('after %i faults in a row the outcome is %s', async (faults, outcome) => {
  let opened = 0;
  expect(await judgeWithCrashes([], undefined, () => ++opened > 2 && opened <= 2 + faults)).toBe(outcome);
});
