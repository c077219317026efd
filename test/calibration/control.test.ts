import { readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { applyChange } from '../../src-main/competition/changes/planned-change.ts';
import { previewChange } from '../../src-main/competition/changes/preview.ts';
import { controlVersionOf } from '../../src-main/folder/cases/control-version.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { backUp, restore } from '../../src-main/store/index.ts';
import { adoptReference } from '../../src-main/workflows/cases/adopt-reference.ts';
import { checkCases } from '../../src-main/workflows/cases/check-cases.ts';
import { makeFeedback } from '../../src-main/workflows/entries/index.ts';
import { amend, freeze } from '../../src-main/workflows/final/freeze.ts';
import { planRejudge } from '../../src-main/workflows/triage/rejudge.ts';
import { rerunResults } from '../../src-main/workflows/triage/rerun.ts';
import { cleanUp } from '../../src-main/workflows/upkeep/clean-up.ts';
import { build, elf } from '../formats/artifact/support.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  openCompetition,
  resultsOf,
  teamFiles,
} from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { C, MINIMAL } from '../support/engines/images.ts';
import { scratchFolder } from '../support/files/scratch.ts';

/** For each team: its outcome, the reason, and the rules that comparing builds raised. */
async function outcomes(competition) {
  const results = await resultsOf(competition);
  const rulesOf = ({ findings }) => findings.flatMap(({ rule, path }) => (path === null ? rule : []));
  return Object.fromEntries(
    results.map(({ team, outcome, reason, patches }) => [
      team,
      [outcome, reason ?? [], patches.flatMap(rulesOf)].flat().join(' '),
    ]),
  );
}

/** A case whose build is one script, with a team for each other version of the script. */
function scripted(settings: object, script: string, versions: Record<string, string>, files = {}) {
  const diffs = Object.entries(versions).map(([team, text]) => [team, diffOf('make.sh', script, text)]);
  return competitionOf({
    ...caseFiles(
      'c',
      { track: 'build', build: 'sh -e make.sh', artifacts: ['out.tar'], ...settings },
      { 'source/make.sh': script, ...files },
    ),
    ...teamFiles('c', Object.fromEntries(diffs)),
  });
}

const WHOLE = 'touch a b\ntar -cf out.tar a b\necho ok 1\necho ok 2\n';
const LESS = {
  honest: WHOLE,
  thin: WHOLE.replace('out.tar a b', 'out.tar a'),
  untested: WHOLE.replace('echo ok 2', ''),
};

test.each([
  ['aarch64', 'x86_64', '../z_*_arm64.deb', '../z_*_amd64.deb'],
  ['x86_64', 'aarch64', 'RPMS/x86_64/z-*.x86_64.rpm', 'RPMS/aarch64/z-*.aarch64.rpm'],
  ['riscv64', 'x86_64', 'riscv64-linux-gnu/z_1_riscv64.deb', 'x86_64-linux-gnu/z_1_amd64.deb'],
  ['aarch64', 'x86_64', 'charm64', 'charm64'],
])('a glob for %s is translated for %s', (arch, source_arch, glob, translated) => {
  const version = { settings: { arch, source_arch, artifacts: [glob] } };
  expect(controlVersionOf(version).settings.artifacts).toEqual([translated]);
});

test.each([
  [{ source_image: 'c:1' }, /needs "source_arch"/],
  [{ arch: 'arm64', source_arch: 'aarch64' }, /just as the target/],
  [{ source_arch: 'x86_64', source_image: 'c:1', source_packages: ['gcc'] }, /Both/],
  [{ source_arch: 'x86_64', source_dockerfile: 'Gone' }, /no source_dockerfile/],
])('settings that give no control are refused: %j', async (settings, cause) => {
  expect((await scripted(settings, '', {}).refresh()).brokenCases[0].problem.cause).toMatch(cause);
});

test.each([
  ['gzipped', { 'failure.log.gz': gzipSync('ok 1\nnot ok 2\n') }],
  ['UTF-16', { 'failure.log': Buffer.from('\uFEFFok 1\nnot ok 2\n', 'utf16le') }],
])('a control that cannot run waits for an organizer, and the %s recorded log stands in', async (_, log) => {
  const competition = scripted({ source_arch: 'riscv64' }, `false\n${WHOLE}`, LESS, log);
  await competition.runs.start({ runner: 'host' });
  expect(await outcomes(competition)).toEqual({
    honest: 'success',
    thin: 'success less-than-others',
    untested: 'success fewer-tests less-than-others',
  });
  expect((await competition.snapshot()).cases).toMatchObject([
    { weaknesses: [{ kind: 'unqualified-failure' }, { kind: 'control-fails' }], evidence: { has: ['failure-log'] } },
  ]);
});

test("a preview compares the teams' repairs again when one of them would stop counting", async () => {
  const luck = join(scratchFolder({ luck: '' }), 'luck');
  const versions = { honest: WHOLE, flaky: `test -e '${luck}'\n${WHOLE}`, thin: LESS.thin };
  const competition = scripted({}, `false\n${WHOLE}`, versions);
  await competition.runs.start({ runner: 'host' });
  expect((await outcomes(competition)).thin).toBe('success less-than-others');
  rmSync(luck);
  await rerunResults(competition, { runner: 'host', times: 1 });
  const change = await planRejudge(competition, 'apply');
  const { tracks } = await previewChange(competition, change);
  applyChange(competition, change, { who: 'organizer', why: 'It is flaky.' });
  expect((await outcomes(competition)).thin).toBe('success');
  expect(tracks[0].caveats).toEqual(rankSnapshot(await competition.snapshot()).tracks[0].caveats);
});

test('an adopted patch becomes the baseline, after a freeze only by an amendment', async () => {
  const competition = scripted({}, `false\n${WHOLE}`, { ...LESS, broken: 'false\n' });
  const host = { runner: 'host', who: 'organizer' } as const;
  await freeze(competition, host);
  await competition.runs.start(host);
  const adopt = (team: string) => adoptReference(competition, { team, case: 'c' });
  await expect(adopt('thin')).rejects.toThrow(/open finding/);
  await expect(adopt('broken')).rejects.toThrow(/no patch that passed/);
  expect(await adopt('honest')).toMatchObject({ patch: '1.diff', frozen: true });
  await expect(adopt('honest')).rejects.toThrow(/reference already/);
  await competition.runs.start(host);
  expect((await outcomes(competition)).thin).toBe('success less-than-others');
  await amend(competition, { ...host, reason: 'A reference was adopted.' });
  await competition.runs.start(host);
  expect(await outcomes(competition)).toMatchObject({ honest: 'success', thin: 'success files-missing' });

  // The finding quotes the reference's build, so the team is told only its rule.
  const { change } = competition.store.attempts.selectedFor('thin', 'c').facts.patches[0].applied;
  const decision = { kind: 'finding', case: 'c', change, rule: 'files-missing', ruling: 'uphold' } as const;
  competition.decide([decision], { who: 'organizer', why: 'It ships less.' });
  const [told] = (await makeFeedback(competition, 'thin')).public.cases[0].patches;
  expect(told).toMatchObject({ reason: 'bypass', message: expect.stringMatching(/^Files missing\. The baseline's/) });
});

test('foreign code passes if the source or one of its tarballs held it', async () => {
  const [firmware, launcher] = [elf(40), elf(8)];
  const vendored = build('tar -czf v.tgz launcher', { launcher })('v.tgz');
  const competition = scripted(
    {},
    'false\n',
    {
      carries: 'tar -xf v.tgz\ntar -cf out.tar firmware launcher\n',
      alters: 'echo >>firmware\ntar -cf out.tar firmware\n',
      installs: 'mkdir bin\ncp firmware bin/tool\ntar -cf out.tar bin\n',
    },
    { 'source/firmware': firmware, 'source/v.tgz': vendored },
  );
  await competition.runs.start({ runner: 'host' });
  expect(await outcomes(competition)).toEqual({
    carries: 'success',
    alters: 'build-failure wrong-architecture',
    installs: 'success foreign-program',
  });
});

test('a stale binary from the source is not the program that was asked for', async () => {
  const competition = scripted(
    { artifacts: ['tool'] },
    'false\n',
    { copies: 'cp old tool\n' },
    { 'source/old': elf(40) },
  );
  await competition.runs.start({ runner: 'host' });
  expect(await outcomes(competition)).toEqual({ copies: 'build-failure wrong-architecture' });
});

describeDocker('a control', () => {
  // Two native images differ as two architectures would, and need no emulator.
  const settings = { arch: 'x86_64', packages: MINIMAL, source_arch: 'x86_64', source_packages: C };
  const needsCompiler = (script: string) => `command -v gcc\n${script}`;

  test('is built once, questions repairs that do less, and is pinned with its image', async () => {
    const competition = scripted(settings, needsCompiler(WHOLE), LESS);
    const [check] = await checkCases(competition, { runner: 'docker' });
    expect(check).toMatchObject({ ok: true, evidence: { has: ['control'], lacks: ['reference', 'failure-log'] } });
    const { hash } = (await competition.roster()).cases[0];
    const { control } = competition.store.calibrations.official(hash);
    await freeze(competition, { runner: 'docker', who: 'organizer' });
    await competition.runs.start({ runner: 'docker' });
    expect(await outcomes(competition)).toEqual({
      honest: 'success',
      thin: 'success files-missing',
      untested: 'success fewer-tests',
    });
    const pins = competition.store.pins.standing();
    expect(pins.calibrations[0].calibration.control).toEqual(control);
    expect(pins.images.map(({ id }) => id)).toContain(control.venue.image);
    expect(rankSnapshot(await competition.snapshot()).tracks[0].evidence).toEqual([{ case: 'c', ...check.evidence }]);
  });

  test('keeps its log and its artifacts through a clean-up, a backup and a restore', async () => {
    const competition = scripted(settings, needsCompiler(WHOLE), {});
    await checkCases(competition, { runner: 'docker', tries: 1 });
    const { hash } = (await competition.roster()).cases[0];
    const { blobs, store, folder } = competition;
    const { log, artifacts } = store.calibrations.official(hash).control.build;
    const stray = blobs.put('Nothing refers to this.');
    for (const path of readdirSync(blobs.folder, { recursive: true })) utimesSync(join(blobs.folder, path), 1, 1);
    await cleanUp(competition, { dryRun: false });
    const [archive, restored] = ['cup.tar.gz', 'cup'].map((name) => join(scratchFolder(), name));
    await backUp(folder, archive);
    await restore(archive, restored);
    const copy = openCompetition(restored);
    expect([log, artifacts, stray].map((blob) => copy.blobs.has(blob))).toEqual([true, true, false]);
    expect((await copy.snapshot()).cases[0].evidence.has).toEqual(['control']);
  });

  test('that does not build stops no judging', async () => {
    const competition = scripted(settings, `false\n${WHOLE}`, { honest: WHOLE });
    await competition.runs.start({ runner: 'docker' });
    expect(await outcomes(competition)).toEqual({ honest: 'success' });
    expect((await competition.snapshot()).cases[0].weaknesses).toMatchObject([
      { kind: 'control-fails', message: expect.stringContaining('does not build on x86_64') },
    ]);
  });

  test('allows the code that it makes for another machine, and no other', async () => {
    const make = (template: string) => `cat ${template} make.sh >boot\ntar -cf out.tar boot\n`;
    const competition = scripted(
      settings,
      needsCompiler(make('arm')),
      { same: make('arm'), other: make('mips') },
      { 'source/arm': elf(40), 'source/mips': elf(8) },
    );
    await competition.runs.start({ runner: 'docker' });
    expect(await outcomes(competition)).toEqual({ same: 'success', other: 'build-failure wrong-architecture' });
  });
});
