import { spawn } from 'node:child_process';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { patchcourt } from '../support/cli.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { isTooLong } from '../support/engines/rig.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { dealCup } from './cup.ts';

const SEED = 20_270_131;
const MORE_ROUNDS = Number(process.env.PATCHCOURT_INVARIANCE_ROUNDS ?? 0);
const BURNER_SECONDS = 240;

const ALWAYS = [
  { order: 2, runner: 'docker', jobs: 16, compilerCache: false, rerun: false, burners: 0 },
  { order: 3, runner: 'host', jobs: 4, compilerCache: true, rerun: true, burners: 0 },
  { order: 4, runner: 'docker', jobs: 4, compilerCache: true, rerun: false, burners: 1 },
];
const LONG = isTooLong('invariance on a quiet and on a very busy machine')
  ? []
  : [
      { order: 1, runner: 'docker', jobs: 2, compilerCache: true, rerun: false, burners: 0 },
      { order: 4, runner: 'docker', jobs: 4, compilerCache: true, rerun: false, burners: 4 },
    ];

const conditions = fc.record({
  order: fc.nat(1000),
  runner: fc.constantFrom('docker', 'host'),
  jobs: fc.constantFrom(1, 2, 8, 16),
  compilerCache: fc.boolean(),
  rerun: fc.boolean(),
  burners: fc.constantFrom(0, 2, 8),
});

/** Load from outside the judge. It ends by itself, even if the test is killed. */
function burnCpu() {
  const spin = `for (const end = Date.now() + ${BURNER_SECONDS * 1000}; Date.now() < end; );`;
  const burner = spawn(process.execPath, ['-e', spin], { stdio: 'ignore' });
  onTestFinished(() => void burner.kill());
  return burner;
}

describeDocker('one competition, however it is judged', () => {
  test.each([...ALWAYS, ...LONG, ...fc.sample(conditions, { seed: SEED, numRuns: MORE_ROUNDS })])(
    'gives every patch the label that it earned, or says that it cannot: %j',
    async ({ order, runner, jobs, compilerCache, rerun, burners }) => {
      const { files, earned } = dealCup(SEED + order, { compiler_cache: compilerCache });
      const folder = scratchFolder(files);
      const run = (...more: string[]) => patchcourt('run', folder, '--runner', runner, '--jobs', `${jobs}`, ...more);
      const load = Array.from({ length: burners }, burnCpu);
      await run();
      // A rerun takes no verdict from the cache.
      if (rerun) await run('--rerun');
      for (const burner of load) burner.kill();

      const results = (await patchcourt('results', folder, '--json')).json();
      const judged = results.filter(({ outcome }) => outcome !== 'organizer-fault');
      const labels = Object.fromEntries(judged.map((row) => [`${row.team} on ${row.case}`, row.patches[0]?.label]));
      expect(results).toHaveLength(Object.keys(earned).length);
      expect(earned).toMatchObject(labels);
      // Only the three patches that come near the time limit can be in doubt, so faulting everything is no way to pass.
      expect(results.length - judged.length).toBeLessThanOrEqual(3);
      const { provisional } = (await patchcourt('rank', folder, '--json')).json();
      expect(provisional || judged.length === results.length).toBe(true);
    },
  );
});
