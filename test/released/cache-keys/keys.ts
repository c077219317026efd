// The keys of one small competition, and how each setting and each file moves them.
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { scratchFolder } from '../../support/files/scratch.ts';
import { source } from './source.ts';

const PATCH = '--- a/main.sh\n+++ b/main.sh\n@@ -1 +1 @@\n-echo 1\n+echo 2\n';
const AGENT = 'entries/robot/agent';
const PATTERN = { id: 'no-sleep', match: 'sleep' };

/** Everything that a key is made from. A variation changes one path in it. */
const base = () => ({
  rules: { name: 'Keys', models: [{ name: 'small' }] },
  track: { id: 'main', scoring: 'patch-quality', audit: { patterns: [{ ...PATTERN }] } },
  case: { track: 'main', build: 'make', run: 'sh main.sh', suite: { command: 'sh suite.sh' } },
  entry: {},
  engine: { runner: 'docker', image: 'sha256:1', agentImage: 'sha256:2', arch: 'x86_64', emulated: false, host: 'a' },
  calibration: {
    asItStands: { suites: { public: null } },
    setAside: [],
    expected: { public: { ids: [], atLeast: null }, private: { ids: [], atLeast: null } },
  },
  files: {
    'cases/one/source/main.sh': 'echo 1\n',
    'cases/one/reference.diff': PATCH,
    'cases/one/failure.log': 'It printed 1.\n',
    'cases/one/Dockerfile': 'FROM scratch\n',
    'cases/one/check.sh': 'cmp "$2" "$3"\n',
    'cases/one/tests/public/a.in': '1\n',
    'cases/one/tests/public/a.out': '2\n',
    'cases/one/tests/private/b.in': '2\n',
    'cases/one/tests/private/b.out': '2\n',
    'entries/human/patches/one/1.diff': PATCH,
    [`${AGENT}/agent.yaml`]: 'schema_version: "0.1"\n',
    [`${AGENT}/src/main.py`]: 'pass\n',
    'proposed/answered.in': '3\n',
    'proposed/answered.out': '2\n',
    'proposed/unanswered.in': '4\n',
    'proposed/script.sh': 'true\n',
    'proposed/test_more.py': 'pass\n',
    'proposed/data/table.txt': '1\n',
  },
});

const under = (prefix: string, values: object) => Object.entries(values).map(([key, value]) => [prefix + key, value]);
const all = (keys: string, value: unknown) => Object.fromEntries(keys.split(' ').map((key) => [key, value]));

const LIMITS = {
  ...all('build_seconds test_seconds suite_seconds memory_mb cpus processes disk_mb output_mb log_mb', 77),
  ...all('test_output_mb agent_seconds agent_cpus agent_cpu_seconds agent_memory_mb agent_processes', 77),
  ...all('agent_disk_mb gpus feedback_builds model_calls tool_calls tokens cost_usd stack_mb', 77),
};

const DPKG = { package: 'dpkg', version: '1.21', arch: 'amd64', filename: 'dpkg.deb', sha256: 'a'.repeat(64) };
const REFERENCE_RUN = {
  source: { format: 'tap', place: 'output' },
  exits: [{ status: 1, failures: 1 }],
  others: [{ id: 't', at: 0, may: 'fail' }],
  varying: ['u'],
};

const SETTINGS = [
  ...under('rules.', { name: 'Other', rebuttal: 'none', patches: 'strict', emulation_factor: 7 }),
  ...under('rules.models.0.', { name: 'large', input_usd_per_million: 7, output_usd_per_million: 7 }),
  ...under('rules.cadence.', { deadline: '2027-01-31T23:59:00Z', score_visibility: 'own' }),
  ...under('rules.models.0.', { cached_input_usd_per_million: 7 }),
  ...under('rules.cadence.', all('appeals_from appeals_until', '2027-02-28T23:59:00Z')),
  ...under('rules.cadence.', all('submissions_per_day reruns concurrent_cases', 7)),
  ...under('rules.reproducibility.', { keep_days: 7, rerun_share: 0.5, tolerance: 0.5 }),
  ...under('rules.reproducibility.', { changed_verdict: 'keep-first', disclosures: ['model'] }),
  ...under('track.', { name: 'Other', scoring: 'build-success-rate', aggregate: 'sum', tie_break: ['build-time'] }),
  ...under('track.', { rebuttal: 'none', rebuttal_tests_per_case: 7, patches: 'strict', emulation_factor: 7 }),
  ...under('track.', { compiler_cache: false, agent_image: 'python:3', agent_packages: ['gcc'] }),
  ...under('track.', { group: 'Other', smoke_cases: ['one'], native_compilers: false, agent_sandbox: 'writable' }),
  ...under('track.denominator.', all('build-failure invalid-output agent-failure no-fix', 'void-case')),
  ...under('track.denominator.', all('organizer-fault cancelled', 'void-case')),
  ...under('track.points.', all('invalid incorrect over-fitting correct high-quality', 3)),
  ...under('track.tie_steps.', all('seconds memory_mb lines files tokens cost_usd', 7)),
  ...under('track.tie_counting.', { patch_size: 'added', cases: 'all' }),
  ...under('track.audit.', { rules: { 'tests-disabled': 'off' } }),
  ...under('track.audit.patterns.0.', { id: 'other', match: 'wait', on: 'removed', paths: ['*.c'] }),
  ...under('track.audit.patterns.0.', { severity: 'reject', message: 'No.' }),
  ...under('track.limits.', LIMITS),
  ...under('case.', { title: 'Other', description: 'Other', tags: ['c'], set: 'hidden', image: 'debian:12' }),
  ...under('case.', { packages: ['gcc'], dockerfile: 'Dockerfile', arch: 'aarch64', build: 'make all' }),
  ...under('case.', { artifacts: ['a.out'], run: './a.out', compare: 'exact', tolerance: 0.5, checker: 'check.sh' }),
  ...under('case.', { validator: 'check.sh', forbidden: ['*.h'], allowed: ['*.sh'] }),
  ...under('case.suite.', { command: 'pytest', folder: 'checks', 'expect.public': ['t'], 'expect.private': ['t'] }),
  ...under('case.suite.', { preset: 'pytest', reports: ['*.xml'], reference_run: REFERENCE_RUN }),
  ...under('case.meta_data.', all('benchmark subject bug_id language', 'other')),
  ...under('case.meta_data.', { source_file: ['main.sh'], line_numbers: [1], more: { binary_path: 'a.out' } }),
  ['case.source_arch', 'aarch64'],
  ...under('case.limits.', LIMITS),
  ...under('entry.', { name: 'Other', members: ['Ada'], tracks: ['main'], disclosures: { model: 'none' } }),
  ...under('engine.', { runner: 'host', image: 'sha256:3', agentImage: 'sha256:3', arch: 'riscv64', host: 'b' }),
  ['engine.emulated', true],
  ['calibration.compilerCache', {}],
  ['calibration.setAside', [{ suite: 'private', id: 'b', why: 'unstable' }]],
  ...under('calibration.expected.', { 'public.ids': ['t'], 'private.atLeast': 7 }),
];

const VARIATIONS: Record<string, unknown>[] = [
  ...SETTINGS.map(([path, value]) => ({ [path]: value })),
  ...Object.keys(base().files).map((path) => ({ [`files.${path}`]: 'other\n' })),
  { 'track.id': 'other', 'case.track': 'other' },
  // These count only together with another.
  { 'engine.emulated': true, 'track.emulation_factor': 7 },
  { 'engine.emulated': true, 'rules.emulation_factor': 7 },
  { 'calibration.compilerCache': {}, 'track.compiler_cache': false },
  { 'calibration.compilerCache': {}, 'track.tie_break': ['build-time'] },
  { 'case.checker': 'check.sh', 'files.cases/one/check.sh': 'other\n' },
  { 'case.source_arch': 'aarch64', 'case.source_image': 'debian:12' },
  { 'case.source_arch': 'aarch64', 'case.source_packages': ['gcc'] },
  { 'case.source_arch': 'aarch64', 'case.source_dockerfile': 'Dockerfile' },
  { 'case.lock': 'lock.json', 'files.cases/one/lock.json': JSON.stringify({ dependencies: [DPKG] }) },
  { 'case.meta_data.correct_folder': 'correct', 'files.cases/one/correct/main.sh': 'echo 2\n' },
];

function vary(variation: Record<string, unknown>) {
  const inputs = base();
  for (const [path, value] of Object.entries(variation)) {
    const steps = path.startsWith('files.') ? ['files', path.slice('files.'.length)] : path.split('.');
    steps.slice(0, -1).reduce((parent, step) => (parent[step] ??= {}), inputs)[steps.at(-1)] = value;
  }
  return inputs;
}

/** For a key that no function returns: the first that `work` looks up. */
async function keyAskedBy(work: (cache: object) => unknown) {
  let asked: string | undefined;
  const find = (key: string) => {
    asked = key;
    throw new Error('The key is known.');
  };
  try {
    await work({ find });
  } catch (error) {
    if (asked === undefined) throw error;
  }
  return asked;
}

async function keysOf(variation: Record<string, unknown>, blobs: InstanceType<typeof source.BlobStore>) {
  const { rules, track, engine, calibration, files, ...written } = vary(variation);
  const folder = scratchFolder({
    ...files,
    'competition.yaml': stringify({ ...rules, tracks: [track] }),
    'cases/one/case.yaml': stringify({
      ...(!['packages', 'dockerfile', 'lock'].some((key) => key in written.case) && { image: 'debian:11' }),
      ...written.case,
    }),
    'entries/human/entry.yaml': stringify(written.entry),
  });
  // A tree keeps the order of its files' times.
  for (const path of Object.keys(files)) utimesSync(join(folder, path), 1e9, 1e9);
  const roster = await source.readRoster(folder, blobs);
  if (roster.brokenCases.length > 0) throw new Error(JSON.stringify([variation, roster.brokenCases]));
  const [ofHuman, ofRobot] = source.listPairs(roster);

  let imageRequest: string;
  const prepareImage = async (request) => {
    imageRequest = source.hashImageRequest(request);
    const { image: id, emulated, host } = engine;
    return { id, name: 'image', arch: request.arch ?? engine.arch, emulated, engine: host };
  };
  const runner = { kind: engine.runner, prepareImage };
  const context = { store: { blobs }, runner, signal: new AbortController().signal, activity: { update() {} } };
  const calibrated = { ...(await source.prepareCase(context, ofHuman.case, ofHuman.track)), calibration };
  const build = source.buildKey(calibrated, { ...calibrated.version.source, content: 'patched' });
  const agent = { files: ofRobot.offer.files, image: null };
  const job = { ...context, pair: ofRobot, rules: roster.rules, cache: 'use', calibrated: () => calibrated };
  const runtime = { image: { id: engine.agentImage } };
  const drafts = await source.readDrafts(join(folder, 'proposed'), blobs, calibrated.version.settings);
  return {
    case: calibrated.version.hash,
    patchEntry: ofHuman.entry.hash,
    agentEntry: ofRobot.entry.hash,
    patchInputs: ofHuman.inputs,
    agentInputs: ofRobot.inputs,
    imageRequest,
    build,
    testing: source.testingKey(calibrated),
    publicSuite: source.suiteKey(calibrated, build, 'public'),
    privateSuite: source.suiteKey(calibrated, build, 'private'),
    calibration: source.calibrationKey(calibrated),
    environment: source.environmentKey(calibrated),
    agentRun: await keyAskedBy((cache) => source.runCachedAgent({ ...job, store: { blobs, cache } }, agent, runtime)),
    failureLog: await keyAskedBy((cache) => source.inputFor({ ...context, store: { blobs, cache } }, calibrated)),
    agentImage: await keyAskedBy((cache) => new source.ImagePin({ cache }, 'robot', agent).find()),
    clusterImage: await keyAskedBy((cache) => new source.ImagePin({ cache }, 'robot', agent, 'cluster').find()),
    // An adversarial trial is kept under the calibration's key and the test's hash.
    ...Object.fromEntries(drafts.map(({ name, hash }) => [`adversarial-${name}`, hash])),
  };
}

/** The keys in full, and for each variation the start of those that it changes. */
export async function computeKeys() {
  const blobs = new source.BlobStore(scratchFolder());
  const keys = await keysOf({}, blobs);
  const changedBy: Record<string, string> = {};
  for (const variation of VARIATIONS) {
    changedBy[Object.keys(variation).join(' + ')] = Object.entries(await keysOf(variation, blobs))
      .filter(([name, key]) => key !== keys[name])
      .map(([name, key]) => `${name}=${key.slice(0, 8)}`)
      .join(' ');
  }
  return { numbers: source.numbers(), keys, changedBy };
}

function leavesOf(schema, path: string): string[] {
  if (schema.items?.properties) return leavesOf(schema.items, `${path}.0`);
  if (!schema.properties) return [path];
  return Object.entries(schema.properties).flatMap(([key, child]) => leavesOf(child, `${path}.${key}`));
}

export function settingsWithoutVariation() {
  const varied = VARIATIONS.flatMap(Object.keys);
  return Object.entries({ rules: source.competitionSchema, case: source.caseSchema, entry: source.entrySchema })
    .flatMap(([name, schema]) => leavesOf(z.toJSONSchema(schema, { unrepresentable: 'any' }), name))
    .map((path) => path.replace('rules.tracks.0', 'track'))
    .filter((path) => !varied.some((whole) => `${path}.`.startsWith(`${whole}.`)));
}
