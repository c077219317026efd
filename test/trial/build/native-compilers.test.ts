import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { OrganizerFault } from '../../../src-main/lib/errors.ts';
import { MIB } from '../../../src-main/model/settings/limits.ts';
import { NATIVE_FOLDERS } from '../../../src-main/sandbox/images/native/set-up.ts';
import { crossToolsSource, readToolchain } from '../../../src-main/sandbox/images/native/toolchain.ts';
import { changedRunner } from '../../../src-main/sandbox/runners/changed-runner.ts';
import * as runners from '../../../src-main/sandbox/runners/runners.ts';
import { smallSpec } from '../../../src-main/sandbox/small-spec.ts';
import { BlobStore } from '../../../src-main/store/blob-store.ts';
import { SAMPLES_FOLDER } from '../../../src-main/trial/native/samples.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { amend, freeze } from '../../../src-main/workflows/final/freeze.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  DOUBLE,
  resultsOf,
  rulesFile,
  teamFiles,
} from '../../support/competitions/competitions.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { checked, rule } from '../../workflows/rebuttal/support.ts';
import launchers from './native-launchers.sh?raw';

const runner = 'docker';
const SAME = 'same cc1 file a.c';
/** A build that exits with this status is taken to have run past its limit. */
const OUT_OF_TIME = 99;
const recipe = (line: string) => diffOf('build.sh', 'false\n', `${line}\n`);

/**
 * Real builds on the host, which poses as an emulating engine, since real compilers cannot be made to differ or crash.
 * A build finds in $IMAGE which image it has, and reports `sample` where samples are taken.
 */
async function emulatedCup({
  sample = SAME,
  reference = 'true',
  patch = 'true # mended',
  track = {},
  rules = {},
} = {}) {
  const engine = { native: 'native' as string | OrganizerFault };
  const host = await runners.openRunner('host', { owner: 'test' });
  onTestFinished(() => host.close());
  const posing = changedRunner(host, {
    kind: runner,
    hasImage: async () => false,
    close: async () => undefined,
    async prepareImage({ source }) {
      const id = source.kind === 'native-compilers' ? engine.native : 'own';
      if (id instanceof OrganizerFault) throw id;
      return { id, name: id, arch: 'aarch64', emulated: true, engine: host.engines[0].name };
    },
    async open(spec) {
      const sandbox = await host.open(spec);
      const exec = sandbox.exec.bind(sandbox);
      const env = { IMAGE: spec.image.id, SAMPLES: sandbox.path(NATIVE_FOLDERS.samples) };
      return Object.assign(sandbox, {
        sampleCpu: async () => null,
        async exec(step) {
          const result = await exec({ ...step, env: { ...step.env, ...env } });
          return result.exitCode === OUT_OF_TIME ? { ...result, exitCode: null, ending: 'timeout' } : result;
        },
      });
    },
  });
  const opening = vi.spyOn(runners, 'openRunner').mockResolvedValue(posing);
  onTestFinished(() => opening.mockRestore());
  const build = `[ ! -d "$SAMPLES" ] || echo ${sample} >"$SAMPLES/results"; echo "$IMAGE"; sh build.sh`;
  const competition = competitionOf({
    ...rulesFile(track, {}, rules),
    ...caseFiles('c', { track: 'build', build }, { 'source/build.sh': 'false\n', 'reference.diff': recipe(reference) }),
    ...teamFiles('c', { a: recipe(patch) }),
  });
  const imageOf = ({ facts }) => competition.blobs.read(facts.patches[0].build.log).toString().split('\n')[0];
  const judge = async (request = {}) => {
    await competition.runs.start({ runner, ...request });
    const [{ outcome, patches }] = await resultsOf(competition);
    return { ...patches[0], outcome, image: imageOf(competition.store.attempts.selectedFor('a', 'c')) };
  };
  return { competition, engine, judge, imageOf };
}

const NATIVE = { outcome: 'success', image: 'native', native_compilers: true, why_emulated: null };
const emulatedFor = (why: string) => ({
  outcome: 'success',
  image: 'own',
  native_compilers: false,
  why_emulated: expect.stringContaining(why),
});

describe('native compilers', () => {
  test('are used once proven, until the rules turn them off or build time breaks ties', async () => {
    const { competition, judge } = await emulatedCup();
    const [check] = await checkCases(competition, { runner, tries: 1 });
    expect(check.native_compilers).toEqual({ used: true, notes: [], samples: ['a.c'] });
    expect(await judge()).toMatchObject(NATIVE);
    writeFiles(competition.folder, rulesFile({ tie_break: ['build-time'] }));
    expect(await judge()).toMatchObject(emulatedFor('Build time breaks ties'));
    writeFiles(competition.folder, rulesFile({ native_compilers: false }));
    expect(await judge({ rerun: true })).toMatchObject(emulatedFor('The rules turn'));
  });

  test.each([
    ['a sample differs', { sample: 'differs as file a.o' }, 'give different output for a file of the case.'],
    ["only configure's probes were compiled", { sample: 'same cc1 probe conftest.c' }, 'no file to prove'],
    ['the reference fails with them alone', { reference: '[ $IMAGE = own ]' }, 'calibrates otherwise'],
  ])('are not used if %s', async (_, cup, why) => {
    expect(await (await emulatedCup(cup)).judge()).toMatchObject(emulatedFor(why));
  });

  test('are not used if their image is another than the proven one, or cannot be had', async () => {
    const { engine, judge } = await emulatedCup();
    await judge();
    engine.native = 'remade';
    expect(await judge({ rerun: true })).toMatchObject(emulatedFor('not the one that was proven'));
    engine.native = new OrganizerFault('image-unavailable', 'No network.\nDetails.');
    expect(await judge({ rerun: true })).toMatchObject({ ...emulatedFor(''), why_emulated: 'No network.' });
  });

  test("the judge's own native tools are on the PATH of no build and no test", async () => {
    const isHidden = `case $PATH in *${NATIVE_FOLDERS.tools}*) exit 1 ;; esac`;
    const files = {
      'source/build.sh': 'false\n',
      'reference.diff': recipe(isHidden),
      'tests/public/path.sh': isHidden,
    };
    const competition = competitionOf({
      ...rulesFile(),
      ...caseFiles('c', { track: 'build', build: 'sh build.sh' }, files),
      ...teamFiles('c', { a: recipe(`${isHidden} # mended`) }),
    });
    await competition.runs.start({ runner: 'host' });
    expect(await resultsOf(competition)).toMatchObject([
      { outcome: 'success', patches: [{ tests: { public: { passed: 1 } } }] },
    ]);
  });

  test('a crash is tried again emulated', async () => {
    const { judge } = await emulatedCup({ patch: '[ $IMAGE = own ] || kill -SEGV $$' });
    expect(await judge()).toMatchObject({
      ...emulatedFor('had failed with native compilers'),
      tries: [{ cause: 'native-compilers' }],
      findings: [{ rule: 'verdict-changed' }],
    });
  });

  describe('where a build meets its limit only with them', () => {
    const SLOW = `[ $IMAGE != own ] || exit ${OUT_OF_TIME}`;

    test('their loss is a fault, and no time-out of the team', async () => {
      const { competition, engine } = await emulatedCup({ patch: SLOW });
      await checkCases(competition, { runner, tries: 1 });
      engine.native = new OrganizerFault('image-unavailable', 'No network.');
      expect((await competition.runs.start({ runner })).faults).toMatchObject([{ reason: 'image-drift' }]);
    });

    test('an adversarial test does not kill the patch for being slow to build', async () => {
      const { competition } = await emulatedCup();
      const build = `[ ! -d "$SAMPLES" ] || echo ${SAME} >"$SAMPLES/results"; ! grep -q slow double.sh || ${SLOW}`;
      writeFiles(competition.folder, {
        ...DOUBLE.files('double', { build }),
        ...teamFiles('double', { b: DOUBLE.fix('echo $((n + n)) # slow') }),
        'rebuttals/rival/double/a.in': '-3\n',
      });
      await competition.runs.start({ runner, cases: ['double'] });
      expect(await checked(competition, { runner })).toEqual({
        'rival/double/a': expect.stringMatching(/^valid( \(|$)/),
      });
      await rule(competition, 'accept', 'rival/double/a');
      const { patches } = (await resultsOf(competition)).find(({ team, case: id }) => team === 'b' && id === 'double');
      expect(patches).toMatchObject([{ label: 'high-quality', native_compilers: true, findings: [] }]);
    });

    test('a time-out from before they were proven is not reused', async () => {
      const { competition, engine, judge } = await emulatedCup({ patch: SLOW });
      engine.native = new OrganizerFault('image-unavailable', 'No network.');
      expect(await judge()).toMatchObject({ reason: 'timeout' });
      engine.native = 'native';
      await checkCases(competition, { runner, tries: 1, rerun: true });
      expect(await judge()).toMatchObject(NATIVE);
    });

    test("an entry that prints a crash's words causes no fault", async () => {
      const { competition } = await emulatedCup({ reference: SLOW, patch: 'echo Segmentation fault; false' });
      expect((await competition.runs.start({ runner })).faults).toEqual([]);
    });
  });

  test.each(['keep-first', 'take-worse'])(
    'a rerun is emulated, and under %s an organizer sees a change',
    async (policy) => {
      const rules = { reproducibility: { rerun_share: 1, changed_verdict: policy } };
      const { competition, judge, imageOf } = await emulatedCup({ patch: '[ $IMAGE = native ]', rules });
      expect(await judge()).toMatchObject({ ...NATIVE, findings: [{ rule: 'verdict-changed' }] });
      expect(competition.store.attempts.withPurpose('recheck').map(imageOf)).toEqual(['own']);
    },
  );

  test('a final that was frozen without them stays emulated, and one that was frozen with them pins them', async () => {
    const offline = await emulatedCup();
    offline.engine.native = new OrganizerFault('image-unavailable', 'No network.');
    await freeze(offline.competition, { runner, who: 'organizer' });
    offline.engine.native = 'native';
    const [check] = await checkCases(offline.competition, { runner, tries: 1, rerun: true });
    expect(check.native_compilers).toMatchObject({ used: false, notes: [expect.stringContaining('frozen')] });
    expect(await offline.judge()).toMatchObject(emulatedFor('No network.'));
    vi.restoreAllMocks();
    const online = await emulatedCup();
    await checkCases(online.competition, { runner, tries: 1 });
    await freeze(online.competition, { runner, who: 'organizer' });
    expect(
      online.competition.store.pins
        .standing()
        .images.map(({ id }) => id)
        .sort(),
    ).toEqual(['native', 'own']);
    online.engine.native = 'remade';
    const { faults } = await online.competition.runs.start({ runner });
    expect(faults).toMatchObject([{ reason: 'image-drift' }]);
    await amend(online.competition, { runner, who: 'organizer', reason: 'The image was lost.' });
    expect(await online.judge()).toMatchObject({ ...NATIVE, image: 'remade' });
  });
});

describe("an image's cross compiler", () => {
  const status = (packages: Record<string, string>) =>
    Object.entries(packages)
      .map(([name, version]) => `Package: ${name}\nStatus: install ok installed\nVersion: ${version}\n`)
      .join('\n');
  const osRelease = 'ID=debian\nVERSION_CODENAME=trixie\n';

  test.each([
    ['riscv64', { gcc: '4:13.3.0-1', 'gcc-13': '13.3.0-1', 'gcc-14': '14.2.0-1' }, 'g++-13-riscv64-linux-gnu'],
    ['x86_64', { 'gcc-9': '9.5.0-1', 'gcc-14': '14.2.0-1' }, 'g++-14-x86-64-linux-gnu'],
  ] as const)('for %s is that of its release and its usual GCC', (arch, packages, name) => {
    const source = crossToolsSource(readToolchain({ osRelease, packages: status(packages) }, arch), null);
    expect(source).toMatchObject({ release: 'trixie', packages: expect.arrayContaining([name]) });
  });

  test.each([
    [osRelease, "does not have its distribution's GCC"],
    ['ID="opensuse-tumbleweed"\n', 'no release of Debian or Ubuntu'],
  ])('is not known for %j with no gcc', (text, why) => {
    const packages = status({ 'gcc-14-base': '14.2.0-1' });
    expect(() => readToolchain({ osRelease: text, packages }, 'aarch64')).toThrow(why);
  });
});

describeDocker('an image with native compilers', () => {
  test("gives emulation's bytes, emulates what is not proven, and hides its own files", async () => {
    const docker = await openTestDocker();
    onTestFinished(() => docker.close());
    const { signal } = new AbortController();
    const arch = process.arch === 'arm64' ? 'x86_64' : 'aarch64';
    const request = { arch, blobs: new BlobStore(scratchFolder()), onProgress: () => undefined, signal } as const;
    const base = await docker.prepareImage({ ...request, source: { kind: 'packages', packages: C } });
    const image = await docker.prepareImage({ ...request, source: { kind: 'native-compilers', base: base.id } });
    const room = { folders: [SAMPLES_FOLDER], tmpBytes: 16 * MIB, memoryBytes: 512 * MIB, cpus: 1 };
    const sandbox = await docker.open({ ...smallSpec(image, signal), ...room });
    let output = '';
    const hear = (chunk: Buffer) => void (output += chunk);
    const args = [NATIVE_FOLDERS.samples, NATIVE_FOLDERS.tools];
    await sandbox.exec({ script: launchers, args, onStdout: hear, timeoutSeconds: 280, outputLimitBytes: MIB });
    expect(output.trim().split('\n')).toEqual([
      'plain: 0 same cc1 same as same ld',
      'plugin: 1',
      'lto: 0',
      // Only the optimizer's output is assembled natively.
      'link of a fat LTO object: 0 same as',
      'this processor: 0 same cc1',
      'failure of the native compiler alone: 0',
      'error: 1',
      'errors printed: 1',
      'preload: 0',
      'output to a device: 0',
      'has code: 1',
      'precompiled header: 0',
      'has its code: 1',
      'a link to ccache runs: 1',
      'file tools agree: 0',
      'listed: 0',
      'left in /tmp: 0',
    ]);
  });
});
