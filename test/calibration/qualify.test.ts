import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { findWeaknesses } from '../../src-main/calibration/health/weaknesses.ts';
import { describeErrors } from '../../src-main/cli/print/qualification.ts';
import { checkCases } from '../../src-main/workflows/cases/check-cases.ts';
import { caseFiles, competitionOf, diffOf } from '../support/competitions/competitions.ts';
import { scratchFolder } from '../support/files/scratch.ts';

const ERROR = 'tool.c:1:10: fatal error: cpuid.h: No such file or directory';
const FAILS = `echo '${ERROR}'; exit 1\n`;
const RECORD = { 'failure.log': `[  3s] /home/abuild/${ERROR}\n` };
const MISSING_TOOL = 'no-such-tool .\n';

function caseOf(script: string, files: object = RECORD, settings: object = {}) {
  const all = { 'source/build.sh': script, ...files };
  return competitionOf(caseFiles('port', { track: 'build', build: 'sh build.sh', ...settings }, all));
}

async function check(competition, tries = 1) {
  const [checked] = await checkCases(competition, { runner: 'host', tries });
  const { cases, rules } = await competition.refresh();
  const [version] = cases;
  const weaknesses = findWeaknesses({
    patches: [],
    blobs: competition.blobs,
    version,
    track: rules.tracks.find(({ id }) => id === 'build'),
    calibration: competition.store.calibrations.official(version.hash),
    isInFinal: false,
    hasVerdicts: false,
  });
  return { ...checked, weaknesses };
}

test.each([
  ['fails-as-recorded', true, FAILS, RECORD],
  ['fails-as-recorded', true, FAILS, { 'failure.log.gz': gzipSync(ERROR) }],
  ['fails-as-recorded', true, MISSING_TOOL, { 'failure.log': 'bash: line 3: no-such-tool: command not found\n' }],
  ['fails-otherwise', false, 'exit 1\n', RECORD],
  ['fails-for-environment', false, MISSING_TOOL, RECORD],
  ['fails-for-environment', false, MISSING_TOOL, {}],
  ['no-record', true, MISSING_TOOL, { 'reference.diff': diffOf('build.sh', MISSING_TOOL, 'true\n') }],
  ['no-record', true, FAILS, {}],
  ['cannot-tell', true, FAILS, { 'failure.log': 'It does not work.\n' }],
  ['cannot-tell', true, FAILS, { 'failure.log.gz': gzipSync(ERROR).subarray(0, 30) }],
  ['builds', false, 'true\n', RECORD],
])('%s, so ok is %s (%#)', async (result, ok, script, files) => {
  const checked = await check(caseOf(script, files));
  expect([checked.qualification.result, checked.ok, checked.weaknesses.length]).toEqual([result, ok, ok ? 0 : 1]);
});

test('a limit is the environment, and both errors are shown', async () => {
  const checked = await check(caseOf('yes\n', RECORD, { limits: { output_mb: 1 } }), 3);
  expect(checked.weaknesses[0].evidence.qualification).toMatchObject({
    result: 'fails-for-environment',
    category: 'compilation',
    tries: [{}],
  });
  expect(describeErrors(checked.qualification)).toEqual([
    `recorded (line 1): /home/abuild/${ERROR}`,
    'observed: The build printed more than 1 MiB.',
  ]);
});

test('only more tries show that a build is flaky, and a later check remembers them', async () => {
  const mark = join(scratchFolder(), 'tried');
  const competition = caseOf(`mkdir '${mark}' || exit 0\n${FAILS}`);
  expect((await check(competition, 1)).qualification.result).toBe('fails-as-recorded');
  const flaky = {
    ok: false,
    qualification: { result: 'flaky', tries: [{ error: { text: ERROR } }, { error: null }] },
    weaknesses: [{ kind: 'unqualified-failure' }],
  };
  expect(await check(competition, 2)).toMatchObject(flaky);
  expect(await check(competition, 1)).toMatchObject(flaky);
});
